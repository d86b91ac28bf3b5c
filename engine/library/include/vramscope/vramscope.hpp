/// VRAMscope's engine, for programs that want to check a GPU before they trust it. It needs C++20.
/// Nothing here prints, exits or writes a file.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

// What cl_context and cl_device_id point to.
struct _cl_context;
struct _cl_device_id;

namespace vramscope {

struct Device {
    unsigned platformIndex = 0;
    unsigned deviceIndex = 0;
    std::string name;
    /// Empty if the driver does not say.
    std::string pciAddress;
    std::uint64_t memoryBytes = 0;
    /// A CPU or an integrated GPU: testing it tests system RAM.
    bool usesSystemRam = false;
};

/// Best first: discrete GPUs lead, CPUs come last. Empty if there is no driver, or if a driver blocks for 30 s.
std::vector<Device> listDevices();

struct Options {
    /// "check", "quick", "standard", "thorough", "classic" or "until-stopped".
    std::string preset = "quick";
    /// Such as "8G", "80%" or "max". "auto" is all free memory, less a reserve.
    std::string size = "auto";
    /// If not 0, this many iterations, however long they take, in place of the preset's length.
    std::uint64_t iterations = 0;
    bool stopOnError = false;
    /// A driver that makes no progress for this long counts as failed.
    double timeoutSeconds = 30;
};

/// The values are the exit codes of vramscope-cli. Trust the device only on a Pass with an empty `partial` and no
/// warnings.
enum class Verdict { Pass = 0, ErrorsFound = 1, CouldNotTest = 2, Incomplete = 3, DeviceFailed = 4 };

struct Progress {
    /// From 0 to 1; stays 0 in a run that goes on until it is stopped.
    double fraction = 0;
    std::uint64_t errorWords = 0;
};

struct Warning {
    /// Stable, such as "ecc_corrected": the `code` of a notice in the JSON.
    std::string code;
    std::string text;
};

struct Result {
    Verdict verdict = Verdict::CouldNotTest;
    std::uint64_t bytesTested = 0;
    std::uint64_t errorWords = 0;
    /// A few lines for a log: the verdict, its cause, and any warnings.
    std::string summary;
    /// What `vramscope-cli --json` writes.
    std::string json;
    /// A Pass can have warnings, such as errors that the card's ECC corrected.
    std::vector<Warning> warnings{};
    /// The one thing to do: "none", "test_more", "lower_clock", "check_cooling", "check_power", "reseat", "replace" or
    /// "fix_computer".
    std::string advice{};
    /// `errorWords`, and the errors of the link, the cache, the core and the card's ECC.
    std::uint64_t errorCount = 0;
    /// Why a Pass is only partial, such as "small_size": the `partial` of the JSON. Empty for a full one.
    std::vector<std::string> partial{};
};

/// Called a few times a second, one call at a time, on a thread of the engine. It must not throw.
using Callback = std::function<void(const Progress&)>;

/// Blocks until the run has ended. Bad options and driver failures come back as verdicts, not as exceptions.
/// A driver call cannot be cancelled, so one that hangs is left behind on a thread of its own.
Result run(const Device& device, const Options& options = {}, const Callback& callback = {},
           const std::stop_token& stop = {});

/// The same on your own cl_context and cl_device_id, with a queue and buffers that are released again.
Result run(_cl_context* context, _cl_device_id* device, const Options& options = {}, const Callback& callback = {},
           const std::stop_token& stop = {});

} // namespace vramscope
