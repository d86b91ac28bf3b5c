#pragma once

#include "base/exceptions.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace vrs {

inline constexpr std::uint64_t KiB = 1024;
inline constexpr std::uint64_t MiB = 1024 * KiB;
inline constexpr std::uint64_t GiB = 1024 * MiB;
inline constexpr std::uint64_t wordBytes = 4;
inline constexpr std::uint64_t vectorBytes = 16;

struct SizeRequest {
    enum class Kind { Default, Max, Bytes, Percent };
    Kind kind = Kind::Default;
    std::uint64_t bytes = 0;
    double percent = 0;

    [[nodiscard]] bool wantsAll() const { return kind == Kind::Default || kind == Kind::Max; }
    bool operator==(const SizeRequest&) const = default;
};

/// Reads "8G", "8 GiB", "1,5gb", "8192" (MiB), "80%", "max" or "auto". All units are binary.
SizeRequest parseSize(std::string_view text);
/// Reads "90", "90s", "1.5 min", "1h30m" or "00:10:00". Refuses what could mean two things, such as "3,600".
double parseSeconds(std::string_view text);
double parseCelsius(std::string_view text);
/// Whether the word is a unit of size, time or temperature, with no number.
bool isUnit(std::string_view word);
/// Reads a decimal or 0x number; `what` names it in the error.
std::uint64_t parseWhole(std::string_view text, std::string_view what);

/// What parseSize reads back as the same request.
std::string sizeArgument(const SizeRequest& size);

std::string formatBytes(std::uint64_t bytes);
std::string formatCount(std::uint64_t count);
std::string formatDuration(double seconds);
std::string formatBandwidth(double bytesPerSecond);
std::string formatOffset(std::uint64_t offset);
std::string formatWord(std::uint32_t word);

inline double ratio(std::uint64_t part, std::uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

inline std::uint64_t scaled(std::uint64_t amount, double factor) {
    return static_cast<std::uint64_t>(static_cast<double>(amount) * factor);
}

} // namespace vrs
