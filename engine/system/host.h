#pragma once

#include "system/files.h"

#include <chrono>
#include <memory>
#include <optional>

namespace vrs {

std::string hostName();
std::uint32_t processId();
/// Where this user's journals and settings live.
fs::path dataFolder();

/// RAM that can be taken without swapping, within a container's limit.
std::uint64_t availableHostBytes();
/// The same, from Linux's /proc and /sys beneath `root`.
std::uint64_t availableHostBytesUnder(const fs::path& root);

/// What Windows can still promise from RAM and the page file. It charges a card's memory to this too. Empty on Linux.
std::optional<std::uint64_t> availableCommitBytes();
/// Counts against that while the result lives, and uses no RAM. Null if it is refused, and on Linux.
std::shared_ptr<void> holdCommit(std::uint64_t bytes);

/// Loads the ICD loader, which finds the drivers. False if it is not installed; any OpenCL call would then crash.
bool openClLoaderPresent();

/// For this process and the drivers that it has yet to load. An empty value unsets the variable.
void setEnvironment(const char* name, const std::string& value);
/// Loads one of the system's libraries for good, never from the working folder. Null if there is none.
void* loadSystemLibrary(const char* name);
void* findSymbol(void* library, const char* name);

/// The computer does not go to sleep by itself while the result lives. Release it on the same thread.
[[nodiscard]] std::shared_ptr<void> keepAwake();
/// On Windows the standard library rounds a short sleep up to 16 ms, or down to none.
void sleepBriefly(std::chrono::microseconds duration);

/// How long the computer has been suspended since it started.
double secondsSuspended();

/// The width of the terminal on standard output or error, or 0 if that is no terminal.
unsigned terminalColumns(bool standardError);
/// Ctrl+C, a closing terminal and a request to terminate call `handler`, which must be safe in a signal.
void onStopSignal(void (*handler)());
/// Makes the standard streams carry UTF-8, and their failures ordinary errors.
void prepareConsole();

} // namespace vrs
