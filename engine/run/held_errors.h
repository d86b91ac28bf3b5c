#pragma once

#include "opencl/batch_result.h"

namespace vrs {

class StepRunner;

/// A reset wipes the memory, and a driver can drop writes. Neither says that a memory chip is bad, so mismatches that
/// look like them wait here until that is clear. All others go straight on to their destination.
class HeldErrors {
public:
    explicit HeldErrors(const Destination& to) : to_(to) {}

    void add(const BatchResult& batch);
    void release();

    [[nodiscard]] bool any() const { return held_.has_value(); }
    [[nodiscard]] bool isSolidBlock() const { return held_ && held_->blanketBytes >= solidBlockBytes; }
    /// A solid block that read as one value just before the device failed was wiped by that failure.
    [[nodiscard]] bool readAsOneValue() const;
    /// Tries a solid block by writing and checking all memory. If the memory is not to blame, it forgets the errors and
    /// throws DriverFailure.
    void requireFaultOfMemory(StepRunner& runner);

private:
    const Destination& to_;
    std::optional<BatchResult> held_;
};

} // namespace vrs
