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
    /// What its sensors show while its clocks are Raised.
    double memoryOverclockMegahertz = 900;
    double coreOverclockMegahertz = 150;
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
    /// What must be put right for it to go. Nothing cures a defect, and chance does not strike twice.
    enum Cause { Defect, Overclock, Heat, Seating, Chance };
    Cause cause = Defect;

    [[nodiscard]] bool isOfMemory() const { return where <= AddressBit; }
    /// It belongs to its places, and so comes back when they are tried again.
    [[nodiscard]] bool lasts() const { return how == Stuck || (how == Flips && where <= Area); }
    [[nodiscard]] Part part() const {
        return isOfMemory() ? Part::Memory : where == Link ? Part::Link : where == Cache ? Part::Cache : Part::Core;
    }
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
    /// For Tune: the memory clock of each step, and the clock from which an overclock's faults strike.
    std::vector<double> tunedClocks;
    double failingClock = 0;
    /// How many runs this card has had before, so that each gets other dice.
    unsigned earlierRuns = 0;
    std::optional<EarlierRun> earlier;
};

inline constexpr unsigned iterationsPerTunedClock = 5;

/// So many iterations of the preset over so much memory, on a card with nothing wrong.
Draw healthyDraw(const char* preset, std::uint64_t bytes, std::uint64_t iterations = 1);
Draw drawFrom(std::uint64_t seed, std::uint64_t bytes);
kernel::FieldFault fieldOf(const DrawnFault& fault, const DrawnCard& card, std::uint64_t bytes);
/// Which channel serves an offset, for a fault of the first channel. It is the simulator's own map.
unsigned channelOf(std::uint64_t offset, const kernel::FieldFault& field);
std::string describe(const Draw& draw);

} // namespace vrs
