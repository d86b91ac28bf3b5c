#include "simulator/fault_placement.h"

#include "base/quantities.h"
#include "memtests/catalogue.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace vrs {
namespace {

using kernel::uint;

enum class Reach { SameWord, NextWord, SameRow, Far };

struct CellShape {
    kernel::CellDefect defect;
    Reach reach = Reach::SameWord;
};

const std::map<Fault, CellShape>& cellShapes() {
    using enum Fault;
    using namespace kernel;
    static const std::map<Fault, CellShape> shapes{
        {StuckBit, {CellStuck}},
        {Transition, {CellTransition}},
        {WriteDisturb, {CellWriteDisturb}},
        {ReadDisturb, {CellReadDisturb}},
        {DeceptiveRead, {CellDeceptiveRead}},
        {BadRead, {CellBadRead}},
        {Retention, {CellFading}},
        {Aliasing, {CellAliased, Reach::Far}},
        {InvertingInWord, {CellInverting}},
        {InvertingNextWord, {CellInverting, Reach::NextWord}},
        {InvertingInRow, {CellInverting, Reach::SameRow}},
        {InvertingFar, {CellInverting, Reach::Far}},
        {ForcingInWord, {CellForcing}},
        {ForcingNextWord, {CellForcing, Reach::NextWord}},
        {ForcingInRow, {CellForcing, Reach::SameRow}},
        {ForcingFar, {CellForcing, Reach::Far}},
        {StateInWord, {CellState}},
        {StateNextWord, {CellState, Reach::NextWord}},
        {StateInRow, {CellState, Reach::SameRow}},
        {StateFar, {CellState, Reach::Far}},
    };
    return shapes;
}

// Words that differ from the victim in as few address bits as can be, since those are the hardest to tell apart.
std::uint64_t aggressorOffset(Reach reach, const FaultPlacement& placement, const std::vector<Range>& buffers) {
    const auto victim = placement.victimOffset;
    std::vector<std::uint64_t> candidates;
    if (reach == Reach::NextWord)
        candidates = {victim - wordBytes, victim + wordBytes};
    for (std::uint64_t distance = 64; reach == Reach::SameRow && distance < 16 * KiB; distance *= 2)
        candidates.push_back(victim ^ distance);
    for (const auto& buffer : buffers)
        if (reach == Reach::Far)
            candidates.push_back(buffers.size() > 1 ? buffer.begin + victim % buffer.bytes()
                                                    : victim ^ buffer.bytes() / 2);
    std::erase_if(candidates, [&](auto offset) {
        return offset == victim ||
               std::ranges::none_of(buffers, [&](Range b) { return offset >= b.begin && offset < b.end; });
    });
    const auto onWrongSide = [&](auto offset) { return (offset > victim) != placement.aggressorAbove; };
    if (!std::ranges::all_of(candidates, onWrongSide))
        std::erase_if(candidates, onWrongSide);
    return candidates.empty() ? victim : candidates[derive(placement.seed, 0) % candidates.size()];
}

kernel::CellFault cellFault(CellShape shape, const FaultPlacement& placement, const std::vector<Range>& buffers) {
    const auto victimBit = derive(placement.seed, 1) % 32;
    const auto aggressorBit = (victimBit + 1 + derive(placement.seed, 2) % 31) % 32;
    const uint level = placement.level ? ~0U : 0U;
    const uint trigger = placement.trigger ? ~0U : 0U;
    // Both cells start in the state that gives the fault away last.
    return {.victim = placement.victimOffset / wordBytes,
            .aggressor = aggressorOffset(shape.reach, placement, buffers) / wordBytes,
            .defect = static_cast<uint>(shape.defect),
            .victimMask = 1U << victimBit,
            .aggressorMask = 1U << aggressorBit,
            .level = level,
            .trigger = trigger,
            .fadeMilliseconds = static_cast<uint>(placement.fadeSeconds * 1000),
            .victimValue = ~level,
            .aggressorValue = trigger};
}

using Fields = std::array<kernel::FieldFault, kernel::FieldCount>;

Fields fieldFaults(Fault fault, const FaultPlacement& placement, const std::vector<Range>& buffers) {
    using namespace kernel;
    const auto words = totalBytes(buffers) / wordBytes;
    const auto perSweep = [&](double hits) { return chanceOf(hits / static_cast<double>(words)); };
    const auto pick = [&](unsigned choices, unsigned branch) {
        return static_cast<uint>(derive(placement.seed, branch) % choices);
    };
    const auto strays = [&](FaultSite site, uint odds) {
        auto field = fieldEverywhere(site, pick(~0U, 6) + site);
        field.odds = odds;
        field.flipOneOf = ~0U;
        return field;
    };
    const auto often = chanceOf(1.0 / 64);
    auto field = fieldEverywhere(SiteReading, pick(~0U, 3));
    // An eighth of the addresses, in 256-byte stripes, is what one of eight channels serves.
    const auto oneChannel = [&] {
        field.addressMask = 7U << 6;
        field.addressValue = pick(8, 4) << 6;
    };
    switch (fault) {
    case Fault::FixedCells: {
        const auto span = std::bit_floor(words / 8);
        field.begin = placement.victimOffset / wordBytes / span * span;
        field.end = field.begin + span;
        field.weakChance = chanceOf(std::clamp(ratio(words, 8192), 16.0, 1600.0) / static_cast<double>(span));
        (placement.level ? field.setMask : field.clearMask) = 0x55;
        return {field};
    }
    case Fault::WeakBit:
        field.odds = perSweep(0.5);
        (placement.level ? field.setMask : field.clearMask) = 1U << pick(32, 4);
        return {field};
    case Fault::RandomFlips:
        return {strays(SiteReading, perSweep(2))};
    case Fault::WarmUp:
        field.odds = chanceOf(0.002);
        field.flipMask = 0x10001U << pick(16, 4);
        field.onsetMilliseconds = static_cast<uint>(placement.onsetSeconds * 1000);
        return {field};
    case Fault::WrongBlocks:
        field.addressMask = 31U << 6;
        field.addressValue = pick(32, 4) << 6;
        field.readFromMask = 64U << pick(4, 5);
        return {field};
    case Fault::ByteLane:
        oneChannel();
        field.flipMask = 0xFFU << 8 * pick(4, 5);
        return {field, strays(SiteReading, perSweep(5))};
    case Fault::DeadChannel:
        oneChannel();
        (placement.level ? field.setMask : field.clearMask) = ~0U;
        return {field};
    case Fault::Arithmetic:
        // The logic tests run one generator for each 1,024 words.
        return {strays(SiteArithmetic, std::max(often, perSweep(8 * 1024)))};
    case Fault::Link:
        return {strays(SiteLink, chanceOf(2 * ratio(wordBytes, linkTestBytes(buffers.front().bytes()))))};
    case Fault::Cache:
        field.site = SiteCache;
        field.weakChance = chanceOf(1.0 / 128);
        field.flipMask = 1;
        return {field};
    case Fault::LocalMemory:
        return {strays(SiteLocalMemory, often / 32)};
    case Fault::ComputeUnit: {
        // One unit does less than a hundredth of a large card's work.
        Fields fields{strays(SiteReading, perSweep(128)), strays(SiteArithmetic, often)};
        fields[0].unit = fields[1].unit = 1 + pick(8, 4);
        return fields;
    }
    case Fault::NarrowWrites:
        return {strays(SiteNarrowWriting, perSweep(8))};
    case Fault::UnderLoad:
        field = strays(SiteReading, perSweep(8));
        field.needsLoad = 1;
        return {field};
    case Fault::LoadSteps:
        field.needsStep = 1;
        field.odds = chanceOf(1.0 / 1024);
        field.clearMask = ~0U;
        return {field};
    default:
        field.flipMask = ~0U;
        return {field};
    }
}

} // namespace

std::uint32_t chanceOf(double probability) {
    return static_cast<uint>(std::ceil(std::min(probability, 1.0) * 0xFFFFFFFF));
}

kernel::FieldFault fieldEverywhere(kernel::FaultSite site, std::uint32_t salt) {
    return {.end = ~kernel::ulong{0}, .site = static_cast<uint>(site), .weakChance = ~0U, .odds = ~0U, .salt = salt};
}

FaultPlacement randomPlacement(std::uint64_t seed, const std::vector<Range>& buffers) {
    const auto end = buffers.back().end;
    const auto spanWords = std::min(GiB, end / 8) / wordBytes;
    const auto choices = derive(seed, 1);
    return {.victimOffset = end - (1 + derive(seed, 0) % spanWords) * wordBytes,
            .level = (choices & 1) != 0,
            .trigger = (choices & 2) != 0,
            .aggressorAbove = (choices & 4) != 0,
            .seed = derive(seed, 2)};
}

SimulatedFault placeFault(Fault fault, const FaultPlacement& placement, const std::vector<Range>& buffers) {
    SimulatedFault placed;
    if (const auto shape = cellShapes().find(fault); shape != cellShapes().end())
        placed.state.cell = cellFault(shape->second, placement, buffers);
    else if (fault == Fault::MirroredCapacity)
        placed.realBytes = std::bit_floor(buffers.back().end - 1);
    else
        std::ranges::copy(fieldFaults(fault, placement, buffers), placed.state.fields);
    return placed;
}

Values locationOf(const SimulatedFault& fault) {
    const auto& cell = fault.state.cell;
    if (cell.defect == kernel::CellSound)
        return {};
    if (cell.defect == kernel::CellAliased)
        return {{"offset", cell.victim * wordBytes}, {"other_offset", cell.aggressor * wordBytes}};
    return {{"offset", cell.victim * wordBytes}, {"bit", std::countr_zero(cell.victimMask)}};
}

} // namespace vrs
