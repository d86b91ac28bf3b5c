#include "memtests/catalogue.h"

#include "base/text.h"

namespace vrs {
namespace {

Steps roundsOf(unsigned count, const std::function<Pattern(unsigned)>& patternFor) {
    std::vector<Pattern> patterns;
    for (unsigned i = 0; i < count; ++i)
        patterns.push_back(patternFor(i));
    return rounds(patterns);
}

Pattern randomWord(const TestContext& context, unsigned branch = 0) {
    return solid(static_cast<std::uint32_t>(derive(context.seed, branch)));
}

// The set bit moves up by one from each byte to the next, over two words.
Pattern walkingByte(unsigned shift) {
    std::uint64_t bytes = 0;
    for (unsigned byte = 0; byte < 8; ++byte)
        bytes |= std::uint64_t{1} << (byte * 8 + (byte + shift) % 8);
    return alternating(static_cast<std::uint32_t>(bytes), static_cast<std::uint32_t>(bytes >> 32));
}

Pattern sameBitInEachByte(unsigned round) {
    return solid(0x01010101U << round / 2) ^ (round % 2 == 0 ? 0U : ~0U);
}

Pattern walkingZero(unsigned shift) {
    return ~walkingOne(shift);
}

MemoryTest logicTest(const char* id, const char* name, Logic logic) {
    return {.id = id,
            .name = name,
            .purpose = logic.inLocalMemory ? phrase("Runs the logic test with the generator's state in local memory.")
                                           : phrase("Runs an integer generator for 1,024 steps a cycle, and checks "
                                                    "where it ends. Errors here alone point at the arithmetic units."),
            .presets = InClassic,
            .detects = {Fault::Arithmetic},
            .steps = [logic](const TestContext& context) -> Steps {
                const auto data = context.data();
                if (context.classic)
                    return {compute(data, logic), check(data)};
                // The rewrite keeps a slip from being found again by the next memory test.
                return {check(context.held), compute(data, logic), checkAndFill(data, data)};
            },
            .part = Part::Core};
}

} // namespace

std::vector<MemoryTest> classicTests() {
    using enum Fault;
    return {
        {.id = "ones-zeros",
         .name = phrase("Moving inversions, ones and zeros"),
         .purpose = phrase("Writes and checks all ones, then all zeros."),
         .presets = InQuick | InStandard | InClassic,
         .detects = {StuckBit},
         .steps =
             [](const TestContext&) {
                 return rounds({solid(~0U), solid(0)});
             }},
        {.id = "random-word",
         .name = phrase("Moving inversions, random"),
         .purpose = phrase("Writes and checks one random word everywhere, then its complement."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps =
             [](const TestContext& context) {
                 return rounds({randomWord(context), ~randomWord(context)});
             }},
        {.id = "walking-8",
         .name = phrase("Memtest86 walking 8-bit"),
         .purpose = phrase("Sets the same bit in every byte, then clears it alone, for each of 8 positions."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps = [](const TestContext&) { return roundsOf(16, sameBitInEachByte); },
         .tempo = Tempo::Steady},
        {.id = "walking-zeros-8",
         .name = phrase("True walking zeros, 8-bit"),
         .purpose = phrase("Walks one clear bit from byte to byte, in 8 shifts."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps = [](const TestContext&) { return roundsOf(8, [](unsigned shift) { return ~walkingByte(shift); }); },
         .tempo = Tempo::Steady},
        {.id = "walking-ones-8",
         .name = phrase("True walking ones, 8-bit"),
         .purpose = phrase("Walks one set bit from byte to byte, in 8 shifts."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps = [](const TestContext&) { return roundsOf(8, walkingByte); },
         .tempo = Tempo::Steady},
        {.id = "walking-zeros-32",
         .name = phrase("Walking zeros, 32-bit"),
         .purpose = phrase("Walks one clear bit from word to word, in 32 shifts."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps = [](const TestContext&) { return roundsOf(32, walkingZero); },
         .tempo = Tempo::Steady},
        {.id = "walking-ones-32",
         .name = phrase("Walking ones, 32-bit"),
         .purpose = phrase("Walks one set bit from word to word, in 32 shifts."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps = [](const TestContext&) { return roundsOf(32, walkingOne); },
         .tempo = Tempo::Steady},
        {.id = "random-blocks",
         .name = phrase("Random blocks"),
         .purpose = phrase("Writes pseudo-random words and makes them again for the check."),
         .presets = InClassic,
         .detects = {Aliasing},
         .steps = [](const TestContext& context) { return rounds({context.data()}); }},
        {.id = "modulo-20",
         .name = phrase("Modulo-20"),
         .purpose = phrase("Spares every twentieth word while all others are overwritten twice, then checks it, at "
                           "all 20 offsets and in both polarities."),
         .presets = InClassic,
         .detects = {StuckBit},
         .steps =
             [](const TestContext& context) {
                 Steps steps;
                 auto before = context.held;
                 for (unsigned phase = 0; phase < 20; ++phase) {
                     const auto word = randomWord(context, phase);
                     steps = steps + moduloRound(before, word, phase, context.classic) +
                             moduloRound(~word, ~word, phase, context.classic);
                     before = word;
                 }
                 return steps;
             }},
        logicTest("logic-1", phrase("Logic, 1 cycle"), {.cycles = 1}),
        logicTest("logic-4", phrase("Logic, 4 cycles"), {.cycles = 4}),
        logicTest("logic-local-1", phrase("Logic in local memory, 1 cycle"), {.cycles = 1, .inLocalMemory = true}),
        logicTest("logic-local-4", phrase("Logic in local memory, 4 cycles"), {.cycles = 4, .inLocalMemory = true}),
    };
}

} // namespace vrs
