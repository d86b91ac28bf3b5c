#include "draw.h"

#include "base/text.h"
#include "dice.h"

namespace vrs {
namespace {

// About how often one iteration meets each bad word, and how many bad words or calculations there are.
double accessesInIteration(const DrawnFault& fault, const DrawnCard& card, std::uint64_t bytes) {
    const auto field = fieldOf(fault, card, bytes);
    const auto words = static_cast<double>(std::min<std::uint64_t>(field.end, bytes / wordBytes) - field.begin);
    const double badWords =
        words * ratio(field.weakChance, ~0U) / std::max(field.channels, 1U) / (field.addressMask + 1.0);
    const double sweeps =
        (fault.when == DrawnFault::UnderLoad ? 10.0 : 250.0) / (fault.when == DrawnFault::WithSomeData ? 8 : 1);
    if (fault.when == DrawnFault::AtSteps)
        return 1000;
    switch (fault.where) {
    case DrawnFault::Link:
        return 8 * ratio(linkTestBytes(bytes / 2), wordBytes);
    case DrawnFault::Cache:
        return 4 * words;
    case DrawnFault::LocalMemory:
        return std::max(words / 4, 1e5);
    case DrawnFault::Arithmetic:
        return std::max(words / 256, 1e3);
    default:
        return badWords * sweeps / (fault.where == DrawnFault::Unit ? 64 : 1);
    }
}

// Heat is drawn only where something shows it, since no tester could know otherwise. An overclock that no sensor shows
// is drawn too, but not as the cause of a fault that lasts.
DrawnFault::Cause drawCause(Dice& dice, const DrawnFault& fault, const DrawnCard& card) {
    if (fault.how == DrawnFault::Once)
        return DrawnFault::Chance;
    std::vector causes{DrawnFault::Defect};
    if (fault.where == DrawnFault::Link)
        return dice.oneIn(3) ? DrawnFault::Defect : DrawnFault::Seating;
    if (card.clocks == Conditions::Raised || (card.clocks == Conditions::Unknown && !fault.lasts()))
        causes.push_back(DrawnFault::Overclock);
    if (!fault.lasts() && (card.celsius > 80 || fault.when == DrawnFault::AfterWarmUp))
        causes.push_back(DrawnFault::Heat);
    return causes.at(dice.below(causes.size()));
}

// The owner raises the clock of a card at stock in four steps, and may go back to the first.
void turnIntoTune(Dice& dice, Draw& draw) {
    constexpr double stockClock = 9000;
    constexpr double stepMegahertz = 250;
    const auto seed = draw.plan.seed;
    draw.card.clocks = Conditions::Stock;
    draw.tunedClocks = {stockClock, stockClock + stepMegahertz, stockClock + 2 * stepMegahertz,
                        stockClock + 3 * stepMegahertz};
    draw.failingClock = draw.tunedClocks.at(1 + dice.below(3));
    if (dice.oneIn(2))
        draw.tunedClocks.push_back(stockClock);
    draw.plan = healthyDraw("tune", draw.plan.size.bytes, draw.tunedClocks.size() * iterationsPerTunedClock).plan;
    draw.plan.seed = seed;
    for (auto& fault : draw.faults) {
        const bool byClock = fault.isOfMemory() && fault.how != DrawnFault::Once && !dice.oneIn(3);
        fault.cause = byClock ? DrawnFault::Overclock : drawCause(dice, fault, draw.card);
    }
}

DrawnFault drawFault(Dice& dice, const DrawnCard& card, std::uint64_t bytes, bool alone) {
    DrawnFault fault{static_cast<DrawnFault::Where>(dice.below(DrawnFault::names.size()))};
    fault.seed = dice.next();
    const bool canStick = fault.isOfMemory() && fault.where != DrawnFault::AllChannels;
    fault.how = alone && dice.oneIn(10)     ? DrawnFault::Once
                : canStick && dice.oneIn(2) ? DrawnFault::Stuck
                                            : DrawnFault::Flips;
    if (fault.where == DrawnFault::Bridge)
        fault.how = DrawnFault::Stuck;
    fault.inWriting = fault.isOfMemory() && fault.where != DrawnFault::AddressBit && dice.oneIn(2);
    if (fault.how != DrawnFault::Once && dice.oneIn(2))
        fault.when = fault.isOfMemory() ? static_cast<DrawnFault::When>(1 + dice.below(3)) : DrawnFault::AfterWarmUp;
    if (fault.where == DrawnFault::AllChannels && fault.how == DrawnFault::Flips && dice.oneIn(3))
        fault.when = DrawnFault::AtSteps;
    // From about once a run to 1 in 100. At those odds a lone cell would hardly ever fail, so it gets up to 1 in 20.
    const double most = fault.where == DrawnFault::Cell ? 0.05 : 0.01;
    const double least = std::min(1 / accessesInIteration(fault, card, bytes), 0.01);
    fault.odds = fault.how == DrawnFault::Once ? std::min(500 * least, 0.2) : dice.logBetween(least, most);
    // A calculation that fails in every work-group cannot be told from broken code.
    if (fault.where >= DrawnFault::LocalMemory)
        fault.odds = std::min(fault.odds, 0.01);
    fault.cause = drawCause(dice, fault, card);
    return fault;
}

} // namespace

Draw healthyDraw(const char* preset, std::uint64_t bytes, std::uint64_t iterations) {
    Draw draw{.plan = planFor(preset)};
    draw.plan.seed = 1;
    draw.plan.size = {SizeRequest::Kind::Bytes, bytes};
    draw.plan.holdSeconds = std::min(draw.plan.holdSeconds, 0.02);
    setIterations(draw.plan, iterations);
    draw.plan.deadlineSeconds = 0;
    draw.plan.timeoutSeconds = 120;
    return draw;
}

Draw drawFrom(std::uint64_t seed, std::uint64_t bytes) {
    Dice dice(seed);
    DrawnCard card{2U + dice.below(31), 256U << dice.below(5), dice.oneIn(2) ? 16U : 32U,
                   static_cast<Conditions::Clocks>(dice.below(3))};
    if (card.clocks != Conditions::Unknown || dice.oneIn(2))
        card.celsius = dice.oneIn(8) ? 88 : 60;
    card.tally = dice.oneIn(6) ? TallyReach::None : dice.oneIn(2) ? TallyReach::AllButReceipts : TallyReach::All;

    constexpr std::array presetIds{"quick",    "quick",    "quick",    "quick", "standard",
                                   "standard", "standard", "standard", "check", "classic"};
    auto draw = healthyDraw(presetIds.at(dice.below(presetIds.size())), bytes);
    draw.seed = seed;
    draw.plan.seed = dice.next();
    draw.card = card;
    const unsigned faults = dice.oneIn(7) ? 0 : dice.oneIn(7) ? 2 : 1;
    while (draw.faults.size() < faults)
        draw.faults.push_back(drawFault(dice, card, bytes, faults == 1));
    if (dice.oneIn(10)) {
        turnIntoTune(dice, draw);
        return draw;
    }

    if (dice.oneIn(faults == 0 ? 1 : 3) && !dice.oneIn(5)) {
        const auto& tests = draw.plan.tests;
        const auto stage = dice.below(8);
        draw.mishap = {static_cast<Mishap::Kind>(1 + dice.below(Mishap::names.size() - 1)),
                       stage < 2                  ? selfCheckId
                       : stage == 2 && faults > 0 ? followUpId
                                                  : tests.at(dice.below(tests.size())),
                       static_cast<unsigned>(dice.logBetween(1, stage <= 2 ? 400 : 40))};
        if (draw.mishap.kind == Mishap::Reset && dice.oneIn(2))
            draw.mishap.againAfter = 1 + dice.below(20);
    }
    const bool warmsUp = std::ranges::count(draw.faults, DrawnFault::AfterWarmUp, &DrawnFault::when) > 0;
    if (warmsUp || draw.mishap.kind == Mishap::TimeUp)
        draw.plan.iterations = 2;
    // The run's clock is moved on when it has done its iterations, or by the mishap.
    if (draw.plan.durationSeconds == 0 && findPreset(draw.plan.preset).durationSeconds > 0 &&
        (dice.oneIn(2) || draw.mishap.kind == Mishap::TimeUp))
        draw.plan.durationSeconds = findPreset(draw.plan.preset).durationSeconds;
    return draw;
}

kernel::FieldFault fieldOf(const DrawnFault& fault, const DrawnCard& card, std::uint64_t bytes) {
    using namespace kernel;
    Dice dice(fault.seed);
    const auto words = bytes / wordBytes;
    const bool stuck = fault.how == DrawnFault::Stuck;
    auto field = fieldEverywhere(fault.inWriting ? SiteWriting : SiteReading, dice.below(~0U));
    const auto within = [&](std::uint64_t length) {
        field.begin = dice.next() % (words / length) * length;
        field.end = field.begin + length;
    };
    const auto spoilBits = [&](std::uint32_t bits) {
        (!stuck ? field.flipOneOf : dice.oneIn(2) ? field.setMask : field.clearMask) = bits;
    };
    const auto anyBit = 1U << dice.below(32);
    // On 16 data lines, each carries two bits of a word.
    const auto lanes = card.dataLines == 16 ? 0x10001U : 1U;
    if (fault.where >= DrawnFault::Line && fault.where <= DrawnFault::AddressBit &&
        fault.where != DrawnFault::AllChannels) {
        field.channels = card.channels;
        field.stripeShift = std::countr_zero(card.stripeBytes / vectorBytes);
    }
    switch (fault.where) {
    case DrawnFault::Cell:
        within(1);
        spoilBits(anyBit);
        break;
    case DrawnFault::Row:
        within(256U << dice.below(3));
        spoilBits(dice.oneIn(2) ? anyBit : ~0U);
        break;
    case DrawnFault::Column:
        field.addressMask = (512U << dice.below(2)) - 1;
        field.addressValue = dice.below(field.addressMask);
        spoilBits(anyBit);
        break;
    case DrawnFault::Area:
        within(words / (8U << dice.below(4)));
        field.weakChance = chanceOf(dice.logBetween(16, 1600) / static_cast<double>(field.end - field.begin));
        spoilBits(stuck ? 0x55U << dice.below(24) : ~0U);
        break;
    case DrawnFault::Line:
        spoilBits(lanes << dice.below(card.dataLines));
        break;
    case DrawnFault::Bridge:
        field.bridgedMask = lanes << dice.below(card.dataLines - 1);
        break;
    case DrawnFault::Inversion:
        (stuck ? field.inversionMask : field.flipMask) = 0xFF * lanes << 8 * dice.below(card.dataLines / 8);
        break;
    case DrawnFault::Channel:
        spoilBits(~0U);
        field.garbles = !stuck && dice.oneIn(3) ? 1 : 0;
        break;
    case DrawnFault::AddressBit:
        field.readFromMask = 2U << dice.below(10);
        break;
    case DrawnFault::Unit:
        field.unit = 1 + dice.below(8);
        [[fallthrough]];
    default:
        constexpr std::array sites{SiteLink, SiteCache, SiteReading, SiteLocalMemory, SiteArithmetic};
        field.site =
            fault.isOfMemory() ? field.site : static_cast<std::uint32_t>(sites.at(fault.where - DrawnFault::Link));
        field.flipOneOf = ~0U;
    }
    field.odds = stuck ? ~0U : chanceOf(fault.odds);
    field.onceFromLaunch = fault.how == DrawnFault::Once ? static_cast<std::uint32_t>(dice.logBetween(1, 1000)) : 0;
    field.needsLoad = fault.when == DrawnFault::UnderLoad ? 1 : 0;
    field.needsStep = fault.when == DrawnFault::AtSteps ? 1 : 0;
    field.garbles |= field.needsStep;
    field.dataMask = fault.when == DrawnFault::WithSomeData ? 7U << dice.below(30) : 0;
    // A stuck bit that failed only when it held the value that it is stuck at would be no fault.
    if (const auto bits = field.setMask | field.clearMask; std::popcount(bits) <= 2)
        field.dataMask &= ~bits;
    field.dataValue = dice.below(~0U) & field.dataMask;
    return field;
}

unsigned channelOf(std::uint64_t offset, const kernel::FieldFault& field) {
    const auto mixed = [](std::uint32_t x) {
        x = (x ^ x >> 16) * 0x7FEB352D;
        x = (x ^ x >> 15) * 0x846CA68B;
        return x ^ x >> 16;
    };
    return mixed(static_cast<std::uint32_t>(offset / vectorBytes >> field.stripeShift) ^ mixed(field.salt ^ 1)) %
           field.channels;
}

std::string describe(const Draw& draw) {
    constexpr std::array causes{"a defect", "an overclock", "heat", "its seating", "chance"};
    constexpr std::array clocks{"unknown clocks", "at stock", "overclocked"};
    constexpr std::array whens{"", ", after warm-up", ", under load", ", with some data", ", at steps of load"};
    auto text =
        fmt::format("Seed {}: {}, {} channels of {} lines in stripes of {} B, {}, {}.", draw.seed, draw.plan.preset,
                    draw.card.channels, draw.card.dataLines, draw.card.stripeBytes, clocks.at(draw.card.clocks),
                    draw.card.celsius ? fmt::format("{} °C", *draw.card.celsius) : "no sensor");
    constexpr std::array tallies{" The tally is spared.", " The receipts are spared.", ""};
    text += tallies.at(static_cast<std::size_t>(draw.card.tally));
    for (const auto& fault : draw.faults)
        text += fmt::format(" {}: {}{}{}, from {}.", DrawnFault::names.at(fault.where),
                            fault.how == DrawnFault::Stuck  ? "stuck"
                            : fault.how == DrawnFault::Once ? "once"
                                                            : fmt::format("odds of {:.2g}", fault.odds),
                            fault.inWriting ? ", in writing" : "", whens.at(fault.when), causes.at(fault.cause));
    if (!draw.tunedClocks.empty())
        text += fmt::format(" Clocks: {}; too high from {}.", fmt::join(draw.tunedClocks, ", "), draw.failingClock);
    if (draw.mishap.kind != Mishap::None)
        text += fmt::format(" Mishap: {}, {} launches into {}.", Mishap::names.at(draw.mishap.kind), draw.mishap.launch,
                            draw.mishap.stage);
    return draw.mishap.againAfter == 0 ? text : text + fmt::format(" Again {} launches later.", draw.mishap.againAfter);
}

} // namespace vrs
