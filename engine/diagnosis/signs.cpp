// Signs are what heat, clocks, speed and freezes show of a card that makes no wrong word. Each is one row of the table
// at the end, and docs/findings.md gives its source. Healthy cards come close to most of them, so each threshold lies
// far from the healthy twin that its comment names, and none rests on a single reading.
#include "diagnosis/judging.h"

#include "base/median.h"
#include "device/answers.h"
#include "watch/temperature.h"

#include <cmath>
#include <regex>
#include <utility>

namespace vrs {
namespace {

using Point = const TimelinePoint&;
/// The values for its sentence, if the sign shows.
using Shown = std::optional<Values>;

constexpr std::size_t leastReadings = 2;
// For what a card also does for a moment, as when it changes its clocks.
constexpr std::size_t leastLastingReadings = 4;
// Of the core's top clock, which is itself far above what a healthy laptop keeps up.
constexpr double mostShareOfCrawl = 0.25;

Shown shownIf(bool holds, Values values = {}) {
    return holds ? Shown(std::move(values)) : std::nullopt;
}

std::optional<double> coreClockOf(Point point) {
    return std::max(point.highestCoreMegahertz, point.sensors.coreMegahertz);
}

std::optional<double> memoryClockOf(Point point) {
    return std::max(point.highestMemoryMegahertz, point.sensors.memoryMegahertz);
}

// The first reading is taken before any work, and a card may rest in any test that does not keep its bus full.
bool isBusy(Point point) {
    return point.seconds >= 1 && point.steadyWork.bytesMoved > 0 && point.work.idleSeconds < point.work.seconds / 2;
}

class Signs {
public:
    Signs(const RunRecord& record, const std::optional<Speed>& speed)
        : record_(record), card_(record.card), speed_(speed) {}

    // A laptop that holds its target of 75 °C says that it is slowed by heat, and one on battery does so at 40 °C.
    [[nodiscard]] Shown heatThrottled() const {
        const auto readings = std::ranges::count_if(
            record_.timeline, [this](Point point) { return isSlowedByHeat(point) && runsWarm(point); });
        return shownIf(std::cmp_greater_equal(readings, leastReadings));
    }

    // No GeForce gives its memory's temperature, and an RTX 3080's can be 110 °C beside a core of 56 °C. The laptop on
    // battery is at its idle memory clock.
    [[nodiscard]] Shown hiddenHeat() const {
        const auto stretch = longest([this](Point point) -> std::optional<bool> {
            if (!point.sensors.heatThrottled || !point.sensors.coreCelsius)
                return std::nullopt;
            return isSlowedByHeat(point) && hasCoolCore(point) && card_.maxMemoryMegahertz &&
                   memoryClockOf(point) >= leastShareOfWorkingClock * *card_.maxMemoryMegahertz;
        });
        return shownIf(stretch.size() >= leastLastingReadings && !heatThrottled(),
                       {{"celsius", middleOf(stretch, &SensorReading::coreCelsius)}});
    }

    [[nodiscard]] Shown memoryHot() const {
        constexpr double marginCelsius = 5;
        // The usual rating of GDDR6, for a card that does not give its own.
        constexpr double assumedLimitCelsius = 105;
        const double limit = card_.memoryLimitCelsius.value_or(assumedLimitCelsius);
        const auto stretch = longestAtLeast(&SensorReading::memoryCelsius, limit - marginCelsius);
        return shownIf(stretch.size() >= leastReadings,
                       {{"celsius", middleOf(stretch, &SensorReading::memoryCelsius)}, {"limit_celsius", limit}});
    }

    // A healthy RX 5700 XT reaches 113 °C there, but only 28 °C above its edge. A cooler that lies badly gives 54 °C.
    [[nodiscard]] Shown hotSpot() const {
        constexpr double leastRiseCelsius = 40;
        constexpr double marginCelsius = 3;
        constexpr double assumedLimitCelsius = 110;
        const double limit = card_.hotSpotLimitCelsius.value_or(assumedLimitCelsius);
        const auto stretch = longest([&](Point point) -> std::optional<bool> {
            const auto& [spot, edge] = std::tie(point.sensors.hotSpotCelsius, point.sensors.coreCelsius);
            if (!spot || !edge)
                return std::nullopt;
            return *spot >= limit - marginCelsius && *spot - *edge >= leastRiseCelsius;
        });
        return shownIf(stretch.size() >= leastReadings,
                       {{"celsius", middleOf(stretch, &SensorReading::hotSpotCelsius)},
                        {"edge_celsius", middleOf(stretch, &SensorReading::coreCelsius)}});
    }

    [[nodiscard]] Shown powerBrake() const {
        return shownIf(longest([](Point point) {
                           return point.sensors == SensorReading{} ? std::nullopt
                                                                   : std::optional(point.sensors.powerBrake);
                       }).size() >= leastReadings);
    }

    // A false power reading pins a laptop at 7% of its clock. An H100 at its power limit keeps 83%.
    [[nodiscard]] Shown corePinned() const {
        const auto clocks = whileBusy(coreClockOf);
        const double top = card_.maxCoreMegahertz.value_or(0);
        const double usual = medianOf(clocks).value_or(0);
        return shownIf(clocks.size() >= leastReadings && usual < mostShareOfCrawl * top && !isAtLowClock(record_) &&
                           !powerBrake() && !heatThrottled() && !hiddenHeat(),
                       {{"mhz", usual}, {"max_mhz", top}});
    }

    // A clock that was low for most of the run makes a partial pass instead.
    [[nodiscard]] Shown clockFell() const {
        constexpr double leastShareOfRun = 0.1;
        const auto clocks = whileBusy(memoryClockOf);
        const double working = workingMemoryMegahertz(record_).value_or(0);
        const auto isLow = [&](double megahertz) { return megahertz < leastShareOfWorkingClock * working; };
        const auto stretch = longest([&](Point point) {
            return isBusy(point) && memoryClockOf(point) ? std::optional(isLow(memoryClockOf(point).value_or(0)))
                                                         : std::nullopt;
        });
        const double share = ratio(std::ranges::count_if(clocks, isLow), clocks.size());
        return shownIf(
            stretch.size() >= leastLastingReadings && share >= leastShareOfRun && !record_.start.plan.tunes(),
            {{"mhz", middleOf(stretch, &SensorReading::memoryMegahertz)}, {"max_mhz", working}, {"share", share}});
    }

    [[nodiscard]] Shown computeClock() const {
        constexpr double leastShareAtTop = 0.98;
        const auto clocks = whileBusy(memoryClockOf);
        const double top = card_.maxMemoryMegahertz.value_or(0);
        const double usual = medianOf(clocks).value_or(0);
        return shownIf(clocks.size() >= leastReadings && usual >= leastShareOfWorkingClock * top &&
                           usual < leastShareAtTop * top && !record_.start.plan.tunes(),
                       {{"mhz", usual}, {"max_mhz", top}});
    }

    // It is given only where nothing else explains the loss.
    [[nodiscard]] Shown lowBandwidth() const {
        const bool shared = record_.has(Notice::OtherProgram) || record_.has(Notice::AllSlow);
        return shownIf(speed_ && speed_->slow && !record_.running() && !shared && !corePinned() && !powerBrake() &&
                           !heatThrottled() && !hiddenHeat() && !clockFell() && !froze() && !isAtLowClock(record_),
                       {{"share", speed_ ? speed_->shareOfPeak : 0}});
    }

    [[nodiscard]] Shown froze() const {
        return shownIf(record_.secondsFrozen > 0, {{"seconds", record_.secondsFrozen}});
    }

    // A CPU has no sensor of ours, which matters only to a user who has set a limit.
    [[nodiscard]] Shown noTemperature() const {
        const double limit = record_.start.plan.maxTemperatureCelsius;
        const bool hadTime =
            record_.running() ? record_.timeline.size() > leastLastingReadings : record_.work.seconds > 0;
        return shownIf(hadTime && !hasSensor_ &&
                           (record_.start.device.kind != DeviceKind::Cpu || limit != Plan().maxTemperatureCelsius),
                       {{"limit_celsius", limit}});
    }

    [[nodiscard]] Shown sensorLost() const { return lostSensor(false); }
    [[nodiscard]] Shown sensorLostHot() const { return lostSensor(true); }

    // A few cards have a newer chip than their series, and the RTX 4010 an older one. None of them is false.
    [[nodiscard]] Shown olderChip() const {
        // The least compute capability of each series, times ten.
        static const std::array<std::pair<std::regex, std::uint64_t>, 6> series{
            {{std::regex("GTX 9[5-8]0"), 50},
             {std::regex("GTX 10[5-8]0"), 60},
             {std::regex("GTX 16[3-6]0|RTX 20[5-8]0"), 75},
             {std::regex("RTX 30[5-9]0"), 86},
             {std::regex("RTX 40[5-9]0"), 89},
             {std::regex("RTX 50[5-9]0"), 100}}};
        const auto& device = record_.start.device;
        const auto capability = computeCapabilityOf(device);
        for (const auto& [name, least] : series)
            if (capability > 0 && capability < least && device.name.find("GeForce") != std::string::npos &&
                std::regex_search(device.name, name))
                return Values{{"capability", ratio(capability, 10)}, {"least_capability", ratio(least, 10)}};
        return std::nullopt;
    }

private:
    using Stretch = std::vector<const TimelinePoint*>;

    static bool hasTemperature(Point point) { return point.sensors.coreCelsius || point.sensors.memoryCelsius; }

    static bool hasCoolCore(Point point) {
        constexpr double mostCelsius = 80;
        return point.sensors.coreCelsius && *point.sensors.coreCelsius < mostCelsius && !runsHot(point.sensors);
    }

    // A card with no sensor has to be taken at its word, but one whose sensor has missed a reading does not.
    [[nodiscard]] bool runsWarm(Point point) const { return hasTemperature(point) ? !hasCoolCore(point) : !hasSensor_; }

    static double middleOf(const Stretch& stretch, std::optional<double> SensorReading::*sensor) {
        std::vector<double> values;
        for (const auto* point : stretch)
            values.push_back((point->sensors.*sensor).value_or(0));
        return medianOf(values).value_or(0);
    }

    // The most points in a row of which `holds` is true. It gives nothing for a point that has no reading to go by.
    [[nodiscard]] Stretch longest(const std::function<std::optional<bool>(Point)>& holds) const {
        Stretch best;
        Stretch current;
        for (const auto& point : record_.timeline)
            if (const auto shows = holds(point); shows == true)
                current.push_back(&point);
            else if (auto ended = shows ? std::exchange(current, {}) : Stretch(); ended.size() > best.size())
                best = std::move(ended);
        return current.size() > best.size() ? current : best;
    }

    [[nodiscard]] Stretch longestAtLeast(std::optional<double> SensorReading::*sensor, double least) const {
        return longest([&](Point point) {
            return point.sensors.*sensor ? std::optional(point.sensors.*sensor >= least) : std::nullopt;
        });
    }

    [[nodiscard]] std::vector<double> whileBusy(std::optional<double> (*clockOf)(Point)) const {
        std::vector<double> clocks;
        for (const auto& point : record_.timeline)
            if (const auto clock = clockOf(point); clock && isBusy(point))
                clocks.push_back(*clock);
        return clocks;
    }

    // To hold a target is by design, unless it leaves the core crawling or the target is a server's last resort.
    [[nodiscard]] bool isSlowedByHeat(Point point) const {
        constexpr double marginCelsius = 4;
        constexpr double highestTargetOfDesktop = 84;
        constexpr double lowestTargetOfLaptop = 70;
        if (point.sensors.heatThrottled != true)
            return false;
        const auto& name = record_.start.device.name;
        const bool laptop = name.find("Laptop") != std::string::npos || name.find("Max-Q") != std::string::npos;
        const auto celsius = point.sensors.coreCelsius;
        const auto target = card_.coreTargetCelsius;
        const bool atTarget = celsius && (target ? std::abs(*celsius - *target) <= marginCelsius &&
                                                       (laptop || *target <= highestTargetOfDesktop)
                                                 : laptop && *celsius >= lowestTargetOfLaptop && hasCoolCore(point));
        const bool crawls =
            coreClockOf(point) && coreClockOf(point) < mostShareOfCrawl * card_.maxCoreMegahertz.value_or(0);
        return !atTarget || crawls;
    }

    // A card that goes down takes its sensors with it, which is no sign of its own.
    [[nodiscard]] Shown lostSensor(bool hot) const {
        constexpr std::ptrdiff_t leastPointsWithout = 10;
        const auto& timeline = record_.timeline;
        const auto last = std::ranges::find_if(timeline.rbegin(), timeline.rend(), hasTemperature);
        if (last == timeline.rend())
            return std::nullopt;
        const auto without = std::count_if(timeline.rbegin(), last, [](Point point) { return point.work.seconds > 0; });
        return shownIf(without >= leastPointsWithout && runsHot(last->sensors) == hot,
                       {{"celsius", std::max(last->sensors.coreCelsius, last->sensors.memoryCelsius).value_or(0)},
                        {"seconds", last->seconds}});
    }

    const RunRecord& record_;
    const CardFacts& card_;
    std::optional<Speed> speed_;
    bool hasSensor_ = std::ranges::any_of(record_.timeline, hasTemperature);
};

constexpr auto signs = std::to_array<std::pair<Notice::Code, Shown (Signs::*)() const>>({
    {Notice::HeatThrottled, &Signs::heatThrottled},
    {Notice::HiddenHeat, &Signs::hiddenHeat},
    {Notice::MemoryHot, &Signs::memoryHot},
    {Notice::HotSpot, &Signs::hotSpot},
    {Notice::PowerBrake, &Signs::powerBrake},
    {Notice::CorePinned, &Signs::corePinned},
    {Notice::ClockFell, &Signs::clockFell},
    {Notice::ComputeClock, &Signs::computeClock},
    {Notice::LowBandwidth, &Signs::lowBandwidth},
    {Notice::Froze, &Signs::froze},
    {Notice::NoTemperature, &Signs::noTemperature},
    {Notice::SensorLost, &Signs::sensorLost},
    {Notice::SensorLostHot, &Signs::sensorLostHot},
    {Notice::OlderChip, &Signs::olderChip},
});

} // namespace

std::vector<Notice> withSigns(const RunRecord& record, const std::optional<Speed>& speed) {
    auto notices = record.notices;
    const Signs judge(record, speed);
    for (const auto& [code, shows] : signs)
        if (auto values = (judge.*shows)(); values && !record.has(code))
            notices.push_back({code, std::move(*values)});
    return notices;
}

} // namespace vrs
