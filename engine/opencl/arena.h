#pragma once

#include "memtests/steps.h"
#include "opencl/session.h"

#include <map>

namespace vrs {

/// Drivers differ in how they say that memory has run out.
bool meansNoRoom(const cl::Error& error);

/// The buffers under test. Each has a power-of-two size and a logical offset that is a multiple of it.
class Arena {
public:
    struct Buffer {
        Range range;
        cl::Buffer memory;
    };

    explicit Arena(Session& session) : session_(session) {}

    /// False if the device has no room.
    bool add(Range range);
    void remove(Range range) { buffers_.erase(range.begin); }

    [[nodiscard]] std::vector<Range> ranges() const;
    [[nodiscard]] const Buffer& bufferAt(std::uint64_t offset) const;

private:
    cl::Buffer create(std::uint64_t bytes);

    Session& session_;
    std::map<std::uint64_t, Buffer> buffers_;
};

} // namespace vrs
