// A card, its faults and a mishap, all from one seed.
#pragma once

#include "diagnosis/assessment.h"
#include "simulator/fault_placement.h"

namespace vrs {

struct DrawnCard {
    unsigned channels = 8;
    unsigned stripeBytes = 256;
    unsigned dataLines = 32;
    Conditions::Clocks clocks = Conditions::Unknown;
    /// Empty for a card with no sensor.
    std::optional<double> celsius;
    TallyReach tally = TallyReach::All;
};

struct DrawnFault {
    enum Where {
        Cell,
        Row,
        Column,
        Area,
        Line,
        Bridge,
        Inversion,
        Channel,
        AllChannels,
        AddressBit,
        Link,
        Cache,
        Unit,
        LocalMemory,
        Arithmetic
    };
    static constexpr std::array names{"A cell",
                                      "A row",
                                      "A column",
                                      "A weak area",
                                      "A data line",
                                      "Two bridged lines",
                                      "An inversion line",
                                      "A channel",
                                      "All channels",
                                      "An address bit",
                                      "The link",
                                      "The cache",
                                      "A compute unit",
                                      "Local memory",
                                      "The arithmetic"};
    enum How { Stuck, Flips, Once };
    enum When { Always, AfterWarmUp, UnderLoad, WithSomeData, AtSteps };

    Where where = Cell;
    How how = Stuck;
    /// For Flips: in each access of a bad word.
    double odds = 0;
    bool inWriting = false;
    When when = Always;
    std::uint64_t seed = 0;

    [[nodiscard]] bool isOfMemory() const { return where <= AddressBit; }
};

struct Mishap {
    enum Kind { None, Stop, TimeUp, Sleep, Reset, LostDevice, Crash };
    static constexpr std::array names{"none", "Stop", "time up", "sleep", "a reset", "a lost device", "a crash"};
    Kind kind = None;
    /// A test, the self-check or the follow-up; and how many launches after its start.
    std::string stage;
    unsigned launch = 0;
    /// If not 0, a reset comes again so many launches later.
    unsigned againAfter = 0;
};

struct Draw {
    std::uint64_t seed = 0;
    DrawnCard card;
    std::vector<DrawnFault> faults;
    Mishap mishap;
    /// A shipped preset, with a shorter length and hold.
    Plan plan;
};

/// So many iterations of the preset over so much memory, on a card with nothing wrong.
Draw healthyDraw(const char* preset, std::uint64_t bytes, std::uint64_t iterations = 1);
Draw drawFrom(std::uint64_t seed, std::uint64_t bytes);
kernel::FieldFault fieldOf(const DrawnFault& fault, const DrawnCard& card, std::uint64_t bytes);
std::string describe(const Draw& draw);

} // namespace vrs
