#include "memtests/fault.h"

#include "base/quantities.h"
#include "base/text.h"

namespace vrs {

std::span<const FaultKind> faultKinds() {
    using enum Fault;
    static const std::vector<FaultKind> kinds{
        {StuckBit, "stuck-bit", phrase("One bit always reads the same")},
        {Transition, "transition", phrase("One bit cannot change in one direction")},
        {WriteDisturb, "write-disturb", phrase("Writing the value that a bit holds flips it")},
        {ReadDisturb, "read-disturb", phrase("Reading a bit flips it and returns the wrong value")},
        {DeceptiveRead, "deceptive-read", phrase("Reading a bit returns the right value, then flips it")},
        {BadRead, "bad-read", phrase("One read is wrong, and never again")},
        {InvertingInWord, "inverting-word", phrase("A changing bit inverts another in the same word")},
        {ForcingInWord, "forcing-word", phrase("A changing bit forces another in the same word")},
        {StateInWord, "state-word", phrase("A bit's value forces another in the same word")},
        {InvertingNextWord, "inverting-next", phrase("A changing bit inverts one in the next word")},
        {ForcingNextWord, "forcing-next", phrase("A changing bit forces one in the next word")},
        {StateNextWord, "state-next", phrase("A bit's value forces one in the next word")},
        {InvertingInRow, "inverting-row", phrase("A changing bit inverts one in the same row")},
        {ForcingInRow, "forcing-row", phrase("A changing bit forces one in the same row")},
        {StateInRow, "state-row", phrase("A bit's value forces one in the same row")},
        {InvertingFar, "inverting-far", phrase("A changing bit inverts one in another buffer")},
        {ForcingFar, "forcing-far", phrase("A changing bit forces one in another buffer")},
        {StateFar, "state-far", phrase("A bit's value forces one in another buffer")},
        {Aliasing, "aliasing", phrase("Two addresses reach the same word")},
        {Retention, "retention", phrase("One bit fades when it is left alone")},
        {FixedCells, "fixed-cells", phrase("Many fixed words in one region have four stuck bits")},
        {WeakBit, "weak-bit", phrase("Now and then, anywhere, one bit position reads wrong")},
        {RandomFlips, "random-flips", phrase("Random bits read wrong anywhere, as with too high a memory clock")},
        {WarmUp, "warm-up", phrase("A data line fails once the card is warm; later the card is lost")},
        {WrongBlocks, "wrong-blocks", phrase("Aligned blocks hold good data from another address")},
        {ByteLane, "byte-lane", phrase("Eight adjacent bits are wrong on an eighth of the addresses")},
        {DeadChannel, "dead-channel", phrase("Stripes read as all zeros or all ones")},
        {MirroredCapacity, "mirrored-capacity", phrase("Fake memory size")},
        {Arithmetic, "arithmetic", phrase("Faulty GPU core")},
        {Link, "link", phrase("Bad riser or slot")},
        {Cache, "cache", phrase("Faulty cache")},
        {LocalMemory, "local-memory", phrase("Faulty local memory")},
        {ComputeUnit, "compute-unit", phrase("One faulty compute unit")},
        {UnderLoad, "under-load", phrase("Memory errors whenever the core works hard")},
        {LoadSteps, "load-steps", phrase("Blocks are spoilt just as idle turns to full load")},
        {NarrowWrites, "narrow-writes", phrase("Writing a single byte now and then spoils its word")},
        {AllWrong, "all-wrong", phrase("Every bit of every tested word reads wrong")},
    };
    return kinds;
}

const FaultKind& findFault(std::string_view id) {
    std::vector<std::string> known;
    for (const auto& kind : faultKinds()) {
        if (folded(id) == kind.id)
            return kind;
        known.emplace_back(kind.id);
    }
    throw InputError(say("There is no simulated fault '{}'. Choose from: {}.", plainText(id), joined(known, ", ")));
}

} // namespace vrs
