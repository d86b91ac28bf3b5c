#include "run/measurements.h"

#include "device/answers.h"
#include "memtests/matrix.h"
#include "preparation/exercise_size.h"
#include "preparation/shape_choice.h"
#include "preparation/sizing.h"
#include "run/self_check.h"

namespace vrs {
namespace {

// The work is repeated until it takes long enough for the launches' own cost not to matter.
double bestSpeed(const std::function<std::uint64_t(unsigned times)>& bytesMovedBy) {
    constexpr double enoughSeconds = 0.008;
    double best = 0;
    for (unsigned times = 1, longRuns = 0; longRuns < 3 && times <= 4096;) {
        Clock wall;
        const auto bytes = bytesMovedBy(times);
        const double seconds = wall.seconds();
        best = std::max(best, static_cast<double>(bytes) / seconds);
        if (seconds >= enoughSeconds)
            ++longRuns;
        else
            times *= 4;
    }
    return best;
}

// The launches are made to fail, so that no result is seen before the exercise has been proved.
ExerciseSize timeExercise(StepRunner& runner, Exercise::Kind kind, std::uint32_t least, std::uint32_t most) {
    constexpr unsigned launches = 4;
    return sizeExercise(least, most, [&](std::uint32_t rounds) {
        const auto once = [&] {
            Clock wall;
            runner.observeRaw(
                Steps(launches, Exercise{.kind = kind, .data = hashed(1), .planted = true, .rounds = rounds}));
            return wall.seconds() / launches;
        };
        return std::min({once(), once(), once()});
    });
}

} // namespace

std::optional<ShapeChoice> tuneShape(StepRunner& runner) {
    auto& executor = runner.executor();
    const auto buffer = executor.buffers().front();
    const auto data = hashed(1);
    // Counting errors takes time, which would say nothing about the shape.
    if (buffer.bytes() < 2 * assumedCacheBytes || runner.count({fill(data).in(buffer), check(data).in(buffer)}) > 0)
        return std::nullopt;
    const double plain = bestSpeed([&](unsigned times) {
        executor.invertPlainly(buffer, times);
        return 2 * buffer.bytes() * times;
    });
    const auto takeShape = [&](LaunchShape shape) {
        if (shape != executor.shape())
            executor.reshape(shape);
    };
    auto choice = chooseShape(executor.shape(), plain, [&](LaunchShape shape) {
        takeShape(shape);
        runner.count({fill(data).in(buffer)});
        return bestSpeed([&](unsigned times) {
            runner.count(Steps(times, checkAndFill(data, data).in(buffer)));
            return 2 * buffer.bytes() * times;
        });
    });
    takeShape(choice.shape);
    choice.shape = executor.shape();
    return choice;
}

std::optional<CacheSize> measureCache(StepRunner& runner) {
    // Nearer to the memory's speed, too many reads would still reach the memory.
    constexpr double leastTimesMemory = 1.5;
    // Any half reads a little faster, as more of it stays in the compute units' own caches: up to 8% on an H200.
    constexpr double leastGainOfHalf = 1.1;
    const auto buffer = runner.executor().buffers().front();
    if (buffer.bytes() < 2 * assumedCacheBytes)
        return std::nullopt;
    const auto data = hashed(1);
    proveExercise(runner, {Exercise::Cache, data, {buffer.begin, buffer.begin + MiB}});
    if (!runner.trusts("cache"))
        return std::nullopt;
    runner.count({fill(data).in(buffer)});
    const auto speedOver = [&](std::uint64_t bytes) {
        const Range range{buffer.begin, buffer.begin + bytes};
        return bestSpeed([&](unsigned times) {
            std::uint64_t bytesMoved = 0;
            // The sweep tells whether wrong words are in the memory too.
            runner.run(Steps(times, Exercise{Exercise::Cache, data, range}) + Steps{check(data).in(range)},
                       [&](const BatchResult& batch) {
                           bytesMoved += batch.bytesMoved;
                           runner.meter().add(batch.withoutWork());
                       });
            return bytesMoved;
        });
    };
    const double memory = speedOver(buffer.bytes());
    std::optional<CacheSize> cache;
    // A size just past the cache's is still partly served from it, and then half of it reads faster again.
    for (auto bytes = assumedCacheBytes / 2; bytes >= 256 * KiB; bytes /= 2) {
        const double speed = speedOver(bytes);
        if (cache && speed < leastGainOfHalf * cache->bytesPerSecond)
            break;
        if (speed >= leastTimesMemory * memory)
            cache = {bytes, speed};
    }
    return cache;
}

std::uint32_t measureArithmeticRounds(StepRunner& runner) {
    return timeExercise(runner, Exercise::Arithmetic, 8, 512).rounds;
}

std::uint32_t measureMatrixRounds(StepRunner& runner, const DeviceInfo& device) {
    auto& executor = runner.executor();
    if (!executor.prepareMatrixUnits())
        return 0;
    const auto [rounds, secondsPerRound] = timeExercise(runner, Exercise::MatrixOfHalves, 1, 64);
    const double operations = matrixOperationsPerItem(true) * static_cast<double>(executor.exerciseItems());
    // Only in this generation do some cards lack the units. Any other that is slow is tested all the same.
    return computeCapabilityOf(device) != turingCapability ||
                   showsMatrixUnits(operations / secondsPerRound, device.answers.whole("compute_units"))
               ? rounds
               : 0;
}

double measureCopyBandwidth(StepRunner& runner) {
    const auto data = hashed(1);
    const auto& buffers = runner.executor().buffers();
    runner.count({fill(data)});
    Clock wall;
    runner.count({moveBlocks(data, std::min(buffers.back().bytes() / 4, MiB), true)});
    return static_cast<double>(totalBytes(buffers)) / wall.seconds();
}

} // namespace vrs
