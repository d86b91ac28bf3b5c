#include "preparation/shape_choice.h"

namespace vrs {
namespace {

// Each further shape costs a build of the kernels, and a smaller gain than this may be noise.
constexpr double goodShareOfPlain = 0.85;
constexpr double leastGain = 1.03;

} // namespace

ShapeChoice chooseShape(LaunchShape usual, double plainBytesPerSecond,
                        const std::function<double(LaunchShape)>& speedOf) {
    ShapeChoice best{usual, speedOf(usual), plainBytesPerSecond};
    for (const auto shape : {LaunchShape{256, 2}, {64, 4}, {256, 1}, {32, 8}}) {
        if (best.bytesPerSecond >= goodShareOfPlain * plainBytesPerSecond)
            break;
        ++best.shapesTried;
        if (const double speed = speedOf(shape); speed > leastGain * best.bytesPerSecond) {
            best.shape = shape;
            best.bytesPerSecond = speed;
        }
    }
    return best;
}

} // namespace vrs
