#include "peers.h"

#include "base/clock.h"
#include "base/quantities.h"
#include "base/text.h"
#include "system/files.h"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace vrs {
namespace {

// Khronos' loader cuts this variable up in place, which would hide all drivers but the first from a peer.
const std::string driverList = std::getenv("OCL_ICD_FILENAMES") != nullptr ? std::getenv("OCL_ICD_FILENAMES") : "";

// The path travels in the environment, where it needs no quoting.
std::string outputOf(const std::string& program, const std::string& arguments) {
    if (!driverList.empty())
        setenv("OCL_ICD_FILENAMES", driverList.c_str(), 1);
    setenv("PEER", fs::absolute(program).c_str(), 1);
    auto* pipe = popen(("\"$PEER\" " + arguments + " 2>&1").c_str(), "r");
    std::string output;
    for (std::array<char, 4096> line{}; pipe != nullptr && std::fgets(line.data(), line.size(), pipe) != nullptr;)
        output += line.data();
    if (pipe == nullptr || pclose(pipe) != 0)
        throw std::runtime_error(fmt::format("This failed: {} {}\n{}", program, arguments, output));
    return output;
}

} // namespace

// The difference of two runs leaves its start-up out; the first run warms its kernel cache.
double memtestClSecondsPerIteration(const std::string& program, const DeviceInfo& device, std::uint64_t mebibytes) {
    const auto timed = [&](int iterations) {
        Clock clock;
        outputOf(program,
                 fmt::format("-p {} -g {} {} {}", device.platformIndex, device.deviceIndex, mebibytes, iterations));
        return clock.seconds();
    };
    timed(1);
    return (timed(4) - timed(1)) / 3;
}

// It gives its time, in milliseconds, only when verbose. The "GB/s" that it prints beside it are MiB a millisecond.
double cudaMemtestBytesPerSecond(const std::string& program, const DeviceInfo& device, std::uint64_t mebibytes) {
    constexpr std::uint64_t rewrites = 200;
    const auto output =
        outputOf(program, fmt::format("--device {} --stress --verbose 1 --num_passes 1 --num_iterations {} "
                                      "--max_num_blocks {}",
                                      device.deviceIndex, rewrites, mebibytes));
    const std::string label = "elapsedtime=";
    const auto found = output.find(label);
    if (found == std::string::npos || output.find(fmt::format("Allocated {} MB", mebibytes)) == std::string::npos)
        throw std::runtime_error(fmt::format("{} gave no time for {} MiB:\n{}", program, mebibytes, output));
    const double seconds = std::stod(output.substr(found + label.size())) / 1000;
    return static_cast<double>((1 + 2 * rewrites) * mebibytes * MiB) / seconds;
}

} // namespace vrs
