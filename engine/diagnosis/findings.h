#pragma once

#include "diagnosis/channels.h"
#include "diagnosis/data_lines.h"
#include "memtests/catalogue.h"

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
        ClockTooHigh,
        RepeatedCrash,
        // From here on they are remarks, which only add to another finding.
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
    {"ecc_uncorrected", Part::Memory},
    {"remapping_failed", Part::Memory},
    {"mirrored_capacity", Part::Memory, anyOfMemory},
    {"addressing", Part::Memory, anyOfMemory & ~findingSet(Finding::FewChannels)},
    {"dead_channel", Part::Memory, findingSet(Finding::Marginal)},
    {"fixed_cells", Part::Memory},
    {"fading", Part::Memory},
    {"link", Part::Link},
    {"compute_unit", Part::Core, anyOfMemory | anyOfGpu},
    {"cache", Part::Cache, anyOfMemory},
    {"local_memory", Part::Core},
    {"arithmetic", Part::Core},
    {"weak_bit", Part::Memory},
    {"data_line", Part::Memory},
    {"byte_lane", Part::Memory},
    {"marginal", Part::Memory},
    {"single_event", {}},
    {"unclear", {}},
    {"clock_too_high", {}},
    {"repeated_crash", {}},
    {"few_parts", {}},
    {"all_parts", {}},
    {"warm_up", {}},
    {"load_steps", {}},
}};

inline const char* Finding::id() const {
    return findingKinds.at(code).id;
}

} // namespace vrs
