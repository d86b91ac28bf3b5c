#include "memtests/matrix.h"

#include "kernels/layout.h"
#include "memtests/pattern.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace vrs {
namespace {

constexpr std::uint32_t warpSize = 32;
constexpr std::uint32_t multiplier = 0x2C9277B5;

/// The four bytes of a register, or its two halves in 32nds.
using Elements = std::array<int, 4>;

Elements elementsOf(std::uint32_t bits, bool halves) {
    Elements elements{};
    for (unsigned i = 0; i < (halves ? 2 : 4); ++i) {
        const auto half = bits >> (16 * i % 32);
        const auto size = static_cast<int>(32 + (half >> 5 & 31));
        elements.at(i) = !halves ? static_cast<std::int8_t>(bits >> 8 * i) : (half & 0x8000) != 0 ? -size : size;
    }
    return elements;
}

/// For each lane, its two registers of the right-hand matrices. They are added up, as their products will be.
using Columns = std::array<std::array<Elements, 2>, warpSize>;
using Rows = std::array<std::array<std::uint32_t, 8>, warpSize>;

Columns columnsOf(std::uint32_t key, bool halves) {
    Columns columns{};
    for (std::uint32_t lane = 0; lane < warpSize; ++lane)
        for (std::uint32_t i = 0; i < 2 * kernel::MatrixTerms; ++i) {
            auto& sums = columns.at(lane).at(i % 2);
            std::ranges::transform(sums, elementsOf(scramble((lane * 64 + 8 + i) ^ key), halves), sums.begin(),
                                   std::plus());
        }
    return columns;
}

// The layout is that of NVIDIA's PTX manual: four adjacent lanes share a row or a column, in two registers each.
int resultOf(const Rows& rows, const Columns& columns, std::uint32_t lane, std::uint32_t result, bool halves) {
    const auto column = lane % 4 * 2 + result % 2;
    int sum = 0;
    for (std::uint32_t sharer = 0; sharer < 4; ++sharer)
        for (std::uint32_t part = 0; part < 2; ++part) {
            const auto left =
                elementsOf(rows.at(lane / 4 * 4 + sharer).at(result / 4 * 4 + result % 4 / 2 + 2 * part), halves);
            sum = std::inner_product(left.begin(), left.end(), columns.at(column * 4 + sharer).at(part).begin(), sum);
        }
    return sum;
}

} // namespace

std::uint32_t matrixAnswer(std::uint32_t key, bool halves) {
    const auto columns = columnsOf(key, halves);
    Rows rows{};
    for (std::uint32_t lane = 0; lane < warpSize; ++lane)
        for (std::uint32_t i = 0; i < 8; ++i)
            rows.at(lane).at(i) = scramble((lane * 64 + i) ^ key);
    std::uint32_t sum = 0;
    for (unsigned round = 0; round < kernel::MatrixRounds; ++round) {
        for (auto& registers : rows)
            for (auto& state : registers)
                state = state * multiplier + 0xAC564B05;
        for (std::uint32_t result = 0; result < 8; ++result) {
            sum *= multiplier;
            for (std::uint32_t lane = 0; lane < warpSize; ++lane) {
                const int whole = resultOf(rows, columns, lane, result, halves);
                sum += halves ? std::bit_cast<std::uint32_t>(1024 + static_cast<float>(whole) / 1024)
                              : static_cast<std::uint32_t>(whole);
            }
        }
    }
    return sum;
}

// Each product is of 16 rows and 8 columns, and the 32 work-items of a warp share it.
double matrixOperationsPerItem(bool halves) {
    constexpr int products = 2 * int{kernel::MatrixRounds} * int{kernel::MatrixTerms};
    return 2.0 * products * 16 * 8 * (halves ? 16 : 32) / 32;
}

} // namespace vrs
