#pragma once

#include "base/cause.h"

#include <stdexcept>

namespace vrs {

/// Input that cannot be used. The message names the cause.
struct InputError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct RunFailure : std::runtime_error {
    explicit RunFailure(Cause::Code code, Values values = {})
        : std::runtime_error(Cause::ids.at(code)), cause{code, std::move(values)} {}
    Cause cause;
};

/// The test cannot begin on this device, through no misbehaviour of the driver.
struct StartFailure : RunFailure {
    using RunFailure::RunFailure;
};

/// The driver said that all was well, and it was not.
struct DriverFailure : RunFailure {
    using RunFailure::RunFailure;
};

} // namespace vrs
