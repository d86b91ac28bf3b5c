#include "supervisor/messages.h"

#include "journal/json_codec.h"

#include <exception>

namespace vrs {

using journal::decoded;
using journal::encoded;

// A path need not be valid text, so it goes as a list of bytes.
std::string encodeJob(const Job& job) {
    const auto bytes = [](const std::string& path) { return std::vector<int>(path.begin(), path.end()); };
    journal::OrderedJson line{{"device", encoded(job.device)},
                              {"plan", encoded(job.plan)},
                              {"dump", bytes(job.dumpFolder)},
                              {"drivers", bytes(job.driverFolder)},
                              {"inspects", job.inspects}};
    if (job.firstPlatform)
        line["list"] = *job.firstPlatform;
    return journal::textOfJson(line) + '\n';
}

Job decodeJob(std::string_view line) {
    const auto json = journal::parsedLine(line);
    const auto path = [&](const char* name) {
        const auto bytes = json.at(name).get<std::vector<char>>();
        return std::string(bytes.begin(), bytes.end());
    };
    return {json.contains("list") ? std::optional(json.at("list").get<unsigned>()) : std::nullopt,
            decoded<DeviceInfo>(json.at("device")),
            decoded<Plan>(json.at("plan")),
            path("dump"),
            path("drivers"),
            json.at("inspects").get<bool>()};
}

std::string encodeDevice(char mark, const DeviceInfo& device) {
    return mark + journal::textOfJson(encoded(device)) + '\n';
}

template <typename T>
static std::optional<T> decodeAfterMark(std::string_view line) {
    try {
        return decoded<T>(journal::parsedLine(line.substr(1)));
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

std::optional<DeviceInfo> decodeDevice(std::string_view line) {
    return decodeAfterMark<DeviceInfo>(line);
}

std::string encodeComputer(const Computer& computer) {
    return computerMark + journal::textOfJson(encoded(computer)) + '\n';
}

std::optional<Computer> decodeComputer(std::string_view line) {
    return decodeAfterMark<Computer>(line);
}

std::vector<std::string> takeLines(std::string& bytes) {
    std::vector<std::string> lines;
    std::size_t begin = 0;
    for (auto end = bytes.find('\n'); end != std::string::npos; end = bytes.find('\n', begin)) {
        lines.push_back(bytes.substr(begin, end - begin));
        begin = end + 1;
    }
    bytes.erase(0, begin);
    return lines;
}

} // namespace vrs
