#include "diagnosis/data_lines.h"

#include "base/quantities.h"
#include "diagnosis/chance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <tuple>

namespace vrs {
namespace {

struct Shape {
    DataLine::Kind kind;
    std::uint32_t firstMask;
    unsigned step;
    unsigned lines;
    /// Of all errors; a smaller excess over the fair share may come from the data and not from a line.
    double leastShare;
};
constexpr std::array shapes{Shape{DataLine::Bit, 1, 1, 32, 0.15}, Shape{DataLine::Pair, 0x10001, 1, 16, 0.2},
                            Shape{DataLine::Byte, 0xFF, 8, 4, 0.45}, Shape{DataLine::Byte, 0xFF00FF, 8, 2, 0.8}};

// Unless most of its bits have a fair part of the errors, a narrower line explains them better.
bool isFilled(const DataLine& line, const std::vector<std::uint32_t>& errors) {
    constexpr double leastShareOfFairPart = 1.0 / 3;
    const int width = std::popcount(line.mask);
    int bitsUsed = 0;
    for (auto left = line.mask; left != 0; left &= left - 1) {
        const auto bit = 1U << std::countr_zero(left);
        const auto uses =
            std::ranges::count_if(errors, [&](auto bits) { return (bits & ~line.mask) == 0 && (bits & bit) != 0; });
        bitsUsed += ratio(uses * width, line.errors) >= leastShareOfFairPart ? 1 : 0;
    }
    return 2 * bitsUsed > width;
}

std::optional<DataLine> likeliestLine(const std::vector<std::uint32_t>& errors) {
    std::optional<DataLine> best;
    double bestWeight = 0;
    for (const auto& shape : shapes)
        for (unsigned i = 0; i < shape.lines; ++i) {
            DataLine line{shape.kind, shape.firstMask << i * shape.step, 0, errors.size()};
            line.errors = std::ranges::count_if(errors, [&](auto bits) { return (bits & ~line.mask) == 0; });
            const double share = ratio(line.errors, errors.size());
            if (share < shape.leastShare || !isFilled(line, errors))
                continue;
            line.chance = shape.lines * chanceOfAtLeast(line.errors, errors.size(), 1.0 / shape.lines);
            // The chances themselves underflow, so lines are ranked by how much likelier each makes the errors.
            const double weight =
                share * std::log(share * shape.lines) +
                (share < 1 ? (1 - share) * std::log((1 - share) * shape.lines / (shape.lines - 1)) : 0);
            if (line.chance <= mostChanceOfBlame && weight > bestWeight)
                std::tie(best, bestWeight) = std::pair(line, weight);
        }
    return best;
}

} // namespace

std::vector<DataLine> takeDataLines(std::vector<std::uint32_t>& errors) {
    std::vector<DataLine> lines;
    while (const auto line = likeliestLine(errors)) {
        lines.push_back(*line);
        std::erase_if(errors, [&](auto bits) { return (bits & ~line->mask) == 0; });
    }
    return lines;
}

// A board may wire its lines in any order, so neighbours on it need not be neighbours in the word.
std::optional<DataLine> takeBridgedLines(std::vector<std::uint32_t>& errors) {
    constexpr double leastShareOfErrors = 0.25;
    // Three lines of a 16-bit channel. A chip that does not answer spoils far more.
    constexpr int mostBits = 6;
    DataLine line{DataLine::Bridged, 0, 0, errors.size()};
    for (std::uint32_t bit = 1; bit != 0; bit <<= 1)
        if (ratio(std::ranges::count_if(errors, [&](auto bits) { return (bits & bit) != 0; }), errors.size()) >=
            leastShareOfErrors)
            line.mask |= bit;
    const auto isOnLines = [&](std::uint32_t bits) { return (bits & ~line.mask) == 0; };
    const int width = std::popcount(line.mask);
    line.errors = std::ranges::count_if(errors, isOnLines);
    line.chance = std::pow(32, width) * chanceOfAtLeast(line.errors, errors.size(), width / 32.0);
    if (width < 2 || width > mostBits || line.chance > mostChanceOfBlame)
        return std::nullopt;
    std::erase_if(errors, isOnLines);
    return line;
}

} // namespace vrs
