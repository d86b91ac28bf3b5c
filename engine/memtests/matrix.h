#pragma once

#include <cstdint>

namespace vrs {

/// What one warp of the kernels in matrix.cl must come to, in one repeat.
std::uint32_t matrixAnswer(std::uint32_t key, bool halves);

/// The multiplications and additions of one repeat.
double matrixOperationsPerItem(bool halves);

} // namespace vrs
