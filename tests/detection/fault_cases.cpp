#include "fault_cases.h"

#include <algorithm>

namespace vrs {
namespace {

using Buffers = const std::vector<Range>&;
using Words = std::vector<std::uint32_t>;

auto simulate(Fault fault, double noise = 0.03) {
    return [=](Mischief& mischief, const FaultPlacement& placement, Buffers buffers) {
        mischief = {placeFault(fault, placement, buffers), nullptr, 0, noise};
    };
}

auto spoil(int count, void (*change)(Words&, std::mt19937_64&), std::uint64_t bytes = 32) {
    return [=](Mischief& mischief, const FaultPlacement&, Buffers) { mischief = {{}, change, count, 0, bytes}; };
}

auto stuckBitAnd(Fault other) {
    return [=](Mischief& mischief, const FaultPlacement& placement, Buffers buffers) {
        mischief.fault = placeFault(other, placement, buffers);
        // Outside the other fault's stripes, where it would be hidden.
        auto apart = placement;
        if (const auto& field = mischief.fault.state.field;
            (apart.victimOffset / wordBytes & field.addressMask) == field.addressValue)
            apart.victimOffset ^= 256;
        mischief.fault.state.cell = placeFault(Fault::StuckBit, apart, buffers).state.cell;
        mischief.noise = 0;
    };
}

void flipOneBit(Words& words, std::mt19937_64& random) {
    words.at(random() % words.size()) ^= 1U << random() % 32;
}

void flipManyBits(Words& words, std::mt19937_64& random) {
    for (std::size_t flip = 0; flip < words.size() / 3; ++flip)
        flipOneBit(words, random);
}

void garble(Words& words, std::mt19937_64& random) {
    std::ranges::generate(words, [&] { return static_cast<std::uint32_t>(random()); });
}

void zero(Words& words, std::mt19937_64& /*random*/) {
    std::ranges::fill(words, 0);
}

void markerStripes(Mischief& mischief, const FaultPlacement& placement, Buffers buffers) {
    mischief.fault = placeFault(Fault::DeadChannel, placement, buffers);
    auto& field = mischief.fault.state.field;
    field.setMask = 0x0BADAC00;
    field.clearMask = ~field.setMask;
}

void badDataLine(Mischief& mischief, const FaultPlacement& placement, Buffers buffers) {
    mischief.fault = placeFault(Fault::WarmUp, placement, buffers);
    mischief.fault.state.field.onsetMilliseconds = 0;
    mischief.fault.state.field.chance /= 100;
}

} // namespace

const std::vector<FaultCase>& faultCases() {
    using enum Fault;
    static const std::vector<FaultCase> cases{
        {"OneFlip", "One stored bit flips, once", "single_event", "", false, {}, spoil(1, flipOneBit)},
        {"OneBadRead", "One read is wrong, once", "single_event", "reading", false, {}, simulate(BadRead, 0)},
        {"OneBurst", "One burst of 32 bytes is garbled, once", "single_event", "", false, {}, spoil(1, garble)},
        {"OneBlock", "One block of 32 KiB is garbled, once", "single_event", "", false, {}, spoil(1, garble, 32 * KiB)},
        {"Shower", "A shower of flips hits 128 KiB", "marginal", "", false, {}, spoil(1, flipManyBits, 128 * KiB)},
        {"ZeroedBursts", "A dozen bursts are zeroed at random places", "marginal", "", false, {}, spoil(12, zero)},
        {"BadWrites", "Random stored bits keep flipping", "marginal", "writing", false, {}, spoil(0, flipOneBit)},
        {"BadReads", "Random bits keep reading wrong", "marginal", "reading", false, {}, simulate(RandomFlips, 0)},
        {"WeakBit",
         "One bit reads wrong at random places",
         "weak_bit",
         "reading",
         false,
         {"march", "retention"},
         simulate(WeakBit)},
        {"DataLine", "Bits b and b+16 read wrong at random places", "data_line", "reading", false, {}, badDataLine},
        {"ByteLane",
         "One byte is wrong in one stripe of eight",
         "byte_lane",
         "",
         true,
         {"row-neighbours"},
         simulate(ByteLane)},
        {"StuckBit", "One bit is stuck", "fixed_cells", "cells", true, {"march"}, simulate(StuckBit)},
        {"FixedCells", "Many words have four stuck bits", "fixed_cells", "cells", true, {}, simulate(FixedCells)},
        {"Coupling",
         "Writing one bit forces another",
         "fixed_cells",
         "cells",
         true,
         {"row-neighbours"},
         simulate(ForcingInRow)},
        {"DeadStripes",
         "One stripe of eight reads zeros or ones",
         "dead_channel",
         "",
         true,
         {"row-neighbours"},
         simulate(DeadChannel)},
        {"MarkerStripes",
         "One stripe of eight reads 0x0BADAC00",
         "dead_channel",
         "",
         true,
         {"bus-stress"},
         markerStripes},
        {"AllWrong", "Every word reads wrong", "dead_channel", "", true, {}, simulate(AllWrong, 0)},
        {"WrongBlocks",
         "Blocks hold another address's data",
         "addressing",
         "",
         true,
         {"own-address"},
         simulate(WrongBlocks)},
        {"Aliasing", "Two addresses reach one word", "addressing", "", true, {}, simulate(Aliasing)},
        {"Mirror",
         "The upper half mirrors the lower",
         "mirrored_capacity",
         "",
         true,
         {"own-address", "block-move"},
         simulate(MirroredCapacity)},
        {"Fading", "One bit fades when left alone", "fading", "cells", true, {"retention"}, simulate(Retention)},
        {"Arithmetic",
         "The arithmetic units slip",
         "arithmetic",
         "",
         false,
         {"logic-1", "logic-local-1"},
         simulate(Arithmetic, 0)},
        {"Link", "The link spoils transfers", "link", "", false, {"link"}, simulate(Link, 0)},
        {"Cache", "Lines of the cache read wrong", "cache", "", false, {"cache"}, simulate(Cache, 0)},
        {"LocalMemory",
         "Local memory reads wrong",
         "local_memory",
         "",
         false,
         {"local-memory"},
         simulate(LocalMemory, 0)},
        {"ComputeUnit",
         "One compute unit reads and calculates wrong",
         "compute_unit",
         "",
         true,
         {"arithmetic"},
         simulate(ComputeUnit)},
        {"CellAndBit",
         "A stuck bit, and a weak bit elsewhere",
         "fixed_cells+weak_bit",
         "cells",
         true,
         {"march"},
         stuckBitAnd(WeakBit)},
        {"CellAndFlips",
         "A stuck bit, and random bad reads",
         "fixed_cells+marginal",
         "cells",
         true,
         {},
         stuckBitAnd(RandomFlips)},
        {"CellAndStripes",
         "A stuck bit, and dead stripes",
         "dead_channel+fixed_cells",
         "",
         true,
         {},
         stuckBitAnd(DeadChannel)},
    };
    return cases;
}

} // namespace vrs
