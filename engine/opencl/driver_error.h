#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace vrs {

/// The test cannot begin on this device, through no misbehaviour of the driver.
struct StartFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The driver said that all was well, and it was not.
struct DriverFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Adds the status code to the message of an OpenCL error.
std::string explain(const std::exception& failure);

} // namespace vrs
