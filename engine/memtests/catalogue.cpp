#include "memtests/catalogue.h"

#include "base/quantities.h"
#include "base/text.h"

#include <algorithm>
#include <bit>
#include <iterator>

namespace vrs {
namespace {

// Bits of the word address: below burstBits words share a 64-byte burst, and below rowBits a row of up to 16 KiB.
constexpr unsigned burstBits = 4;
constexpr unsigned rowBits = 12;

std::vector<Pattern> freshData(const TestContext& context, unsigned count) {
    std::vector<Pattern> patterns;
    for (unsigned i = 0; i < count; ++i)
        patterns.push_back(context.data(i));
    return patterns;
}

// March C-, once for each digit of the address. Two words that differ in a digit fall into separate launches, whose
// order OpenCL does guarantee, so the March's proof holds for that pair.
Steps march(const Pattern& data, unsigned lowBit, unsigned endBit, unsigned digitBits) {
    Steps steps{fill(data)};
    const unsigned slices = 1U << digitBits;
    for (unsigned bit = lowBit; bit < endBit; bit += digitBits)
        for (const auto order : {Order::Ascending, Order::Descending})
            for (const auto& before : {data, ~data})
                for (unsigned i = 0; i < slices; ++i) {
                    const auto part = slice(bit, digitBits, order == Order::Ascending ? i : slices - 1 - i);
                    steps.emplace_back(checkAndFill(before, ~before).on(part).ordered(order));
                }
    return steps + Steps{check(data)};
}

// Each bit belongs to its own three of seven masks, so for any two bits some mask holds the first and not the second.
Steps bitNeighbours(const TestContext& context) {
    std::array<std::uint32_t, 7> masks{};
    for (unsigned code = 0, bit = 0; bit < 32; ++code) {
        if (std::popcount(code) != 3)
            continue;
        for (unsigned i = 0; i < masks.size(); ++i)
            masks.at(i) |= (code >> i & 1) << bit;
        ++bit;
    }
    const auto data = context.data();
    std::vector<Pattern> patterns{data};
    for (const auto mask : masks)
        patterns.insert(patterns.end(), {data ^ mask, ~data, ~data ^ mask, data});
    return rounds(patterns);
}

// The sweeps between the markers push them out of the cache.
Steps addressLines(const TestContext& context) {
    std::vector<Range> markers{{0, 64}};
    std::vector<Range> between;
    for (std::uint64_t line = 128; line < context.endOffset; line *= 2) {
        markers.push_back({line, line + 64});
        between.push_back({line + line / 2, line * 2});
    }
    Steps steps;
    const auto& held = context.held;
    for (const auto& [sweep, ranges] : {std::pair{checkAndFill(held, context.data(0)), markers},
                                        {checkAndFill(held, context.data(1)), between},
                                        {checkAndFill(context.data(1), held), between},
                                        {checkAndFill(context.data(0), held), markers}})
        for (const auto& range : ranges)
            steps.emplace_back(sweep.in(range));
    return steps;
}

Steps retention(const TestContext& context) {
    const auto data = context.data();
    const auto hold = [&](Range held, const Wait& wait) -> Steps {
        // The check before each wait pushes the last writes out of the cache and into the cells.
        return {check(data).in(held),  wait, checkAndFill(data, ~data).in(held),
                check(~data).in(held), wait, check(~data).in(held)};
    };
    if (!context.staysBusy)
        return Steps{fill(data)} + hold({}, {context.holdSeconds});
    const Range lower{0, context.endOffset / 2};
    const Range upper{lower.end, context.endOffset};
    return Steps{fill(data)} + hold(lower, {context.holdSeconds, upper, data}) +
           hold(upper, {context.holdSeconds, lower, ~data});
}

Steps blockMove(const TestContext& context) {
    const auto blockBytes = std::min(context.smallestBufferBytes / 4, MiB);
    Steps steps;
    auto before = context.held;
    for (const auto& data : {context.data(), ~context.data()}) {
        const auto up = moveBlocks(data, blockBytes, true);
        const auto down = moveBlocks(*up.written, blockBytes, false);
        // The scrub makes a move that never arrives show.
        const auto scrub = checkAndFill(data, ~data).on(up.words);
        steps = steps + Steps{checkAndFill(before, data),
                              check(data).on(down.words),
                              up,
                              scrub,
                              check(~data).on(up.words),
                              down,
                              check(data).on(up.words),
                              checkAndFill(*up.written, data).on(down.words)};
        before = data;
    }
    return steps;
}

// A read just before would bring the neighbours into the cache, and the memory would get a whole burst.
Steps narrowWrites(const TestContext& context) {
    auto data = context.data();
    Steps steps{fill(data), check(data)};
    for (const unsigned bytes : {1U, 2U})
        for (unsigned first = 0; first < wordBytes; first += bytes) {
            const auto narrow = invertNarrowly(data, first, bytes);
            data = *narrow.written;
            steps = steps + Steps{narrow, check(data)};
        }
    return steps;
}

// The window is twice the largest known cache, so that every read of a row opens it again.
Steps rowHammer(const TestContext& context) {
    constexpr std::uint64_t windowBytes = GiB;
    const auto begin = context.turn % ((context.endOffset + windowBytes - 1) / windowBytes) * windowBytes;
    const Range window{begin, begin + windowBytes};
    const auto data = context.data();
    Steps steps{fill(data).in(window)};
    for (const unsigned rowBit : {8U, 10U, 14U, 16U})
        for (const unsigned side : {0U, 1U})
            steps =
                steps + Steps(16, check(data).on(slice(rowBit, 1, side)).in(window)) + Steps{check(data).in(window)};
    return steps + Steps{checkAndFill(data, context.held).in(window)};
}

std::vector<MemoryTest> modernTests() {
    using enum Fault;
    return {
        {.id = "hashed",
         .name = phrase("Hashed data"),
         .purpose = phrase("Checks and rewrites every word with fresh data that differs at every address, at the "
                           "full speed of the bus."),
         .presets = InQuick | InStandard | InCheck | InTune | InCrashes,
         .detects = {Aliasing, FixedCells, WrongBlocks, ByteLane, DeadChannel, MirroredCapacity, AllWrong},
         .steps = [](const TestContext& context) { return rounds(freshData(context, 16)); },
         .tempo = Tempo::Steady},
        {.id = "bus-stress",
         .name = phrase("Bus stress"),
         .purpose = phrase("Makes every data line change on every beat while the bus turns between reading and "
                           "writing."),
         .presets = InQuick | InStandard,
         .detects = {StuckBit, Transition, ReadDisturb, BadRead},
         .steps =
             [](const TestContext& context) {
                 std::vector<Pattern> patterns;
                 for (const unsigned beatBytes : {4U, 8U, 16U, 32U})
                     patterns.insert(patterns.end(),
                                     {toggling(context.seed, beatBytes), ~toggling(context.seed, beatBytes)});
                 return rounds(patterns);
             },
         .tempo = Tempo::Steady,
         .leastShare = 0.16},
        {.id = "own-address",
         .name = phrase("Own address"),
         .purpose = phrase("Stores in each word its own address, then the complement, across all buffers."),
         .presets = InQuick | InStandard | InCheck,
         .detects = {StuckBit, Aliasing, WrongBlocks, MirroredCapacity},
         .steps =
             [](const TestContext&) {
                 return rounds({ownAddress(), ~ownAddress()});
             },
         .tempo = Tempo::Steady},
        {.id = "address-lines",
         .name = phrase("Address lines"),
         .purpose = phrase("Marks each offset that has one address bit set, and checks that no two marks meet."),
         .presets = InStandard,
         .detects = {MirroredCapacity},
         .steps = addressLines,
         .triesLittle = true},
        {.id = "scattered",
         .name = phrase("Scattered order"),
         .purpose = phrase("Visits 256-byte blocks out of order, so that rows open and close all the time."),
         .presets = InQuick | InStandard,
         .detects = {StuckBit, Aliasing},
         .steps =
             [](const TestContext& context) {
                 return rounds({context.data(0), ~context.data(0), context.data(1), ~context.data(1)},
                               Order::Scattered);
             },
         .tempo = Tempo::Steady,
         .leastShare = 0.17},
        {.id = "repeated-writes",
         .name = phrase("Repeated writes"),
         .purpose = phrase("Writes the value that each word already holds, to find cells that this disturbs."),
         .presets = InQuick | InStandard,
         .detects = {WriteDisturb},
         .steps =
             [](const TestContext& context) {
                 return rounds({context.data(), context.data(), ~context.data(), ~context.data()});
             },
         .tempo = Tempo::Steady},
        {.id = "modulo",
         .name = phrase("Modulo-20, rotating"),
         .purpose = phrase("Spares every twentieth word while all others are overwritten, then checks it. Each "
                           "iteration spares other words."),
         .presets = InQuick | InStandard,
         .steps =
             [](const TestContext& context) {
                 const auto phase = static_cast<unsigned>(context.turn % 20);
                 const auto data = context.data();
                 return moduloRound(context.held, data, phase, false) + moduloRound(~data, ~data, phase, false) +
                        Steps{check(data)};
             },
         .tempo = Tempo::Slow},
        // Unbroken reads draw the most power, and the limiter cuts the core clock just after. So the frugal `modulo`
        // comes before them, and the long `march`, which loses least, comes after.
        {.id = "repeated-reads",
         .name = phrase("Repeated reads"),
         .purpose = phrase("Reads the same data in sweep after sweep, to find cells that a read disturbs."),
         .presets = InQuick | InStandard,
         .detects = {ReadDisturb, DeceptiveRead, BadRead},
         .steps =
             [](const TestContext& context) {
                 const auto data = context.data();
                 return Steps{fill(data)} + Steps(7, check(data)) + Steps{checkAndFill(data, ~data)} +
                        Steps(8, check(~data));
             },
         .tempo = Tempo::Steady},
        {.id = "march",
         .name = phrase("March"),
         .purpose = phrase("Inverts memory slice by slice, upwards and downwards, to find writes that disturb "
                           "another row or buffer."),
         .presets = InQuick | InStandard,
         .detects = {StuckBit, Transition, InvertingFar, ForcingFar, StateFar, Aliasing},
         .steps =
             [](const TestContext& context) {
                 const auto bufferBits =
                     static_cast<unsigned>(std::countr_zero(context.largestBufferBytes / wordBytes));
                 return march(context.data(), rowBits, std::max(bufferBits, rowBits + 1), 2);
             },
         .tempo = Tempo::Steady},
        {.id = "row-neighbours",
         .name = phrase("Neighbours in a row"),
         .purpose = phrase("Runs the March between the bursts of each row."),
         .presets = InQuick | InStandard,
         .detects = {InvertingInRow, ForcingInRow, StateInRow},
         .steps = [](const TestContext& context) { return march(context.data(), burstBits, rowBits, 2); },
         .tempo = Tempo::Slow},
        {.id = "bit-neighbours",
         .name = phrase("Neighbouring bits"),
         .purpose = phrase("Changes each bit of a word, both ways, while each other bit stands still at 0 and at 1."),
         .presets = InQuick | InStandard,
         .detects = {InvertingInWord, ForcingInWord, StateInWord},
         .steps = bitNeighbours,
         .tempo = Tempo::Steady},
        {.id = "word-neighbours",
         .name = phrase("Neighbouring words"),
         .purpose = phrase("Runs the March between the words of each vector and burst."),
         .presets = InQuick | InStandard,
         .detects = {InvertingNextWord, ForcingNextWord, StateNextWord},
         .steps = [](const TestContext& context) { return march(context.data(), 0, burstBits, 1); },
         .tempo = Tempo::Slow},
        {.id = "block-move",
         .name = phrase("Block move"),
         .purpose = phrase("Moves blocks up and back, and checks the data at both ends."),
         .presets = InQuick | InStandard,
         .detects = {StuckBit},
         .steps = blockMove,
         .tempo = Tempo::Steady},
        {.id = "narrow-writes",
         .name = phrase("Narrow writes"),
         .purpose =
             phrase("Stores single bytes and 16-bit halves, which the memory must mask, and checks their neighbours."),
         .presets = InQuick | InStandard,
         .detects = {StuckBit, NarrowWrites},
         .steps = narrowWrites,
         .tempo = Tempo::Slow},
        {.id = "retention",
         .name = phrase("Data retention"),
         .purpose = phrase("Leaves data untouched, then checks that no bit has faded. In timed runs each half takes "
                           "its turn while the other goes through hashed data, bus stress and scattered order."),
         .presets = InQuick | InStandard,
         .detects = {Retention},
         .steps = retention,
         .tempo = Tempo::Steady},
        {.id = "row-hammer",
         .name = phrase("Alternating stripes"),
         .purpose = phrase("Reads alternate stripes of one GiB over and over, then checks their neighbours. It opens a "
                           "row some 2,300 times at most, too few for a row-hammer attack."),
         .steps = rowHammer,
         .triesLittle = true},
    };
}

} // namespace

Steps MemoryTest::stepsFor(const TestContext& context) const {
    auto all = steps(context);
    if (auto* first = all.empty() || context.classic ? nullptr : std::get_if<Sweep>(&all.front());
        first != nullptr && !first->expected)
        first->expected = context.held;
    return all;
}

Steps moduloRound(const Pattern& before, const Pattern& kept, unsigned phase, bool classic) {
    const auto others = allButEveryTwentieth(phase);
    const auto spared = everyTwentieth(phase);
    if (classic)
        return {fill(kept), fill(~kept).on(others), fill(~kept).on(others), check(kept).on(spared)};
    return {checkAndFill(before, kept), checkAndFill(kept, ~kept).on(others), checkAndFill(~kept, ~kept).on(others),
            checkAndFill(kept, ~kept).on(spared)};
}

const std::vector<MemoryTest>& catalogue() {
    static const auto tests = [] {
        auto all = modernTests();
        // A bad link spoils other results too, so it is tested right after the first look at the memory.
        for (auto& test : partTests())
            all.insert(test.part == Part::Link ? all.begin() + 1 : all.end(), std::move(test));
        std::ranges::move(classicTests(), std::back_inserter(all));
        return all;
    }();
    return tests;
}

const MemoryTest* testWithId(std::string_view id) {
    const auto found = std::ranges::find(catalogue(), id, &MemoryTest::id);
    return found != catalogue().end() ? &*found : nullptr;
}

const MemoryTest& findTest(std::string_view id) {
    if (const auto* test = testWithId(folded(id)))
        return *test;
    throw InputError(say("There is no memory test '{}'. --list-tests names them.", plainText(id)));
}

Load loadOf(std::string_view test) {
    if (test == heatId || test == loadPulsesId)
        return test == heatId ? Load::Both : Load::Pulses;
    const auto part = testWithId(test) != nullptr ? testWithId(test)->part : Part::Memory;
    return part == Part::Link ? Load::Link : part == Part::Memory ? Load::Memory : Load::Core;
}

std::string testName(const std::string& id) {
    const auto* test = testWithId(id);
    return test != nullptr     ? say(test->name)
           : id == selfCheckId ? say("Self-check")
           : id == countersId  ? say("VRAMscope's own counters")
                               : id;
}

} // namespace vrs
