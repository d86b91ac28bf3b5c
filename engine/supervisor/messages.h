// The lines that pass between the supervisor and a worker.
#pragma once

#include "record/events.h"

#include <string_view>

namespace vrs {

/// What a worker is to do. It is the first line that the worker gets.
struct Job {
    /// If set, list the devices from this platform on. Otherwise test `device`.
    std::optional<unsigned> firstPlatform;
    DeviceInfo device;
    Plan plan;
    std::string dumpFolder;
    /// If not empty, the ICD loader is to see only the drivers in this folder.
    std::string driverFolder;
    /// Only read the sensors of `device`.
    bool inspects = false;
};

// The first character of a line says what it is. Events are the journal's own lines, which start with a brace.
inline constexpr char heartbeatMark = 'H';
inline constexpr char nextStepMark = 'N';
inline constexpr char deviceMark = 'D';
inline constexpr char computerMark = 'C';
inline constexpr char listedMark = 'L';
inline constexpr char stopMark = 'S';
inline constexpr char focusMark = 'F';
/// The start of a load is on the disk, so the worker may begin it.
inline constexpr char goMark = 'G';

std::string encodeJob(const Job& job);
Job decodeJob(std::string_view line);
std::string encodeDevice(char mark, const DeviceInfo& device);
/// Empty if the line is garbled.
std::optional<DeviceInfo> decodeDevice(std::string_view line);
std::string encodeComputer(const Computer& computer);
std::optional<Computer> decodeComputer(std::string_view line);

/// Removes the whole lines from the front of `bytes`, and returns them without their ends.
std::vector<std::string> takeLines(std::string& bytes);

} // namespace vrs
