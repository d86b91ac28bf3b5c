#pragma once

#include "diagnosis/channels.h"
#include "diagnosis/data_lines.h"
#include "memtests/catalogue.h"
#include "record/advice.h"

#include <variant>

namespace vrs {

struct BadPlaces {
    /// Of those that were sampled.
    std::uint64_t count = 0;
    std::uint64_t firstOffset = 0;
    std::uint32_t bits = 0;
};

struct MisplacedData {
    std::uint64_t distance = 0;
    /// For a card whose offsets wrap around.
    std::uint64_t realBytes = 0;
};

struct BadStripes {
    double share = 0;
};

/// Errors that have no place of their own.
struct LooseErrors {
    std::string test;
    std::uint64_t count = 0;
    std::uint64_t events = 0;
    std::optional<std::uint64_t> firstOffset;
    /// How many of them the memory would account for, at the rate at which it fails. Empty if the data never was there.
    std::optional<double> expectedFromMemory;
};

struct UnitSightings {
    std::uint32_t unit = 0;
    std::uint64_t events = 0;
    std::uint64_t allEvents = 0;
};

/// What the errors of a run are consistent with. wording/finding_text.cpp puts it into words.
struct Finding {
    /// The gravest first.
    enum Code {
        EccUncorrected,
        RemappingFailed,
        MirroredCapacity,
        Addressing,
        DeadChannel,
        FixedCells,
        Fading,
        Link,
        ComputeUnit,
        Cache,
        LocalMemory,
        Arithmetic,
        WeakBit,
        DataLine,
        ByteLane,
        Marginal,
        SingleEvent,
        Unclear,
        FewChannels,
        AllChannels,
        WarmUp,
        LoadSteps
    };

    Code code = Unclear;
    std::variant<std::monostate, BadPlaces, MisplacedData, BadStripes, vrs::DataLine, LooseErrors, UnitSightings,
                 Concentration>
        details;
    /// The same places failed again after they were rewritten, more often than luck explains.
    bool cameBack = false;

    [[nodiscard]] const char* id() const;
};

struct FindingKind {
    /// For programs. docs/findings.md lists them.
    const char* id;
    std::optional<Part> part;
    /// LowerClock gives way to other advice if the fault came back, or the card is hot or known to be at stock.
    /// A finding with None only adds to another.
    Advice advice;
    /// The findings, one bit each, that this fault would also give. It masks them unless they came back.
    unsigned explains = 0;
};

constexpr unsigned findingSet(auto... codes) {
    return ((1U << codes) | ...);
}

inline constexpr unsigned anyOfMemory =
    findingSet(Finding::Addressing, Finding::DeadChannel, Finding::WeakBit, Finding::DataLine, Finding::ByteLane,
               Finding::Marginal, Finding::FewChannels, Finding::AllChannels);
inline constexpr unsigned anyOfGpu = findingSet(Finding::Cache, Finding::LocalMemory, Finding::Arithmetic);

/// In the order of Finding::Code.
inline constexpr std::array<FindingKind, Finding::LoadSteps + 1> findingKinds{{
    {"ecc_uncorrected", Part::Memory, Advice::Replace},
    {"remapping_failed", Part::Memory, Advice::Replace},
    {"mirrored_capacity", Part::Memory, Advice::Replace, anyOfMemory},
    {"addressing", Part::Memory, Advice::LowerClock, anyOfMemory & ~findingSet(Finding::FewChannels)},
    {"dead_channel", Part::Memory, Advice::LowerClock, findingSet(Finding::Marginal)},
    {"fixed_cells", Part::Memory, Advice::Replace},
    {"fading", Part::Memory, Advice::CheckCooling},
    {"link", Part::Link, Advice::Reseat},
    {"compute_unit", Part::Core, Advice::LowerClock, anyOfMemory | anyOfGpu},
    {"cache", Part::Cache, Advice::LowerClock, anyOfMemory},
    {"local_memory", Part::Core, Advice::LowerClock},
    {"arithmetic", Part::Core, Advice::LowerClock},
    {"weak_bit", Part::Memory, Advice::LowerClock},
    {"data_line", Part::Memory, Advice::LowerClock},
    {"byte_lane", Part::Memory, Advice::LowerClock},
    {"marginal", Part::Memory, Advice::LowerClock},
    {"single_event", {}, Advice::TestMore},
    {"unclear", {}, Advice::LowerClock},
    {"few_parts", {}, Advice::None},
    {"all_parts", {}, Advice::None},
    {"warm_up", {}, Advice::None},
    {"load_steps", {}, Advice::None},
}};

inline const char* Finding::id() const {
    return findingKinds.at(code).id;
}

} // namespace vrs
