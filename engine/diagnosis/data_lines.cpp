#include "diagnosis/data_lines.h"

#include "base/quantities.h"
#include "diagnosis/chance.h"

#include <algorithm>
#include <bit>

namespace vrs {
namespace {

// Three errors in one bit come to 1 in 1,024, and are just enough.
constexpr double mostChanceOfLine = 1e-3;

// Whether the errors use the whole line. If they do not, a narrower one explains them better.
bool fillsLine(const DataLine& line, const std::vector<std::uint32_t>& errors) {
    int bitsUsed = 0;
    for (auto left = line.mask; left != 0; left &= left - 1) {
        const auto bit = 1U << std::countr_zero(left);
        const auto uses =
            std::ranges::count_if(errors, [&](auto bits) { return (bits & ~line.mask) == 0 && (bits & bit) != 0; });
        bitsUsed += ratio(uses, line.errors) >= (line.kind == DataLine::Byte ? 0.05 : 0.15) ? 1 : 0;
    }
    return bitsUsed >= std::min(std::popcount(line.mask), 5);
}

} // namespace

std::optional<DataLine> findDataLine(const std::vector<std::uint32_t>& errors) {
    struct Shape {
        DataLine::Kind kind;
        std::uint32_t mask;
        unsigned step;
        unsigned count;
        double leastShare;
    };
    std::optional<DataLine> best;
    for (const auto& shape : {Shape{DataLine::Bit, 1, 1, 32, 0.15},
                              {DataLine::Pair, 0x10001, 1, 16, 0.2},
                              {DataLine::Byte, 0xFF, 8, 4, 0.45}})
        for (unsigned i = 0; i < shape.count; ++i) {
            DataLine line{shape.kind, shape.mask << i * shape.step};
            line.errors = std::ranges::count_if(errors, [&](auto bits) { return (bits & ~line.mask) == 0; });
            if (ratio(line.errors, errors.size()) < shape.leastShare || !fillsLine(line, errors))
                continue;
            line.chance = shape.count * chanceOfAtLeast(line.errors, errors.size(), 1.0 / shape.count);
            // Chances this small underflow to 0, and the line with more errors then wins.
            if (line.chance <= mostChanceOfLine &&
                (!best || line.chance < best->chance || (line.chance == best->chance && line.errors > best->errors)))
                best = line;
        }
    return best;
}

} // namespace vrs
