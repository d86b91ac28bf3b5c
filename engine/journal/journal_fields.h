// The journal's names for everything in it. They are part of its format: add to them, but never change one.
#pragma once

#include "record/record.h"

#include <tuple>

namespace vrs::journal {

template <typename Owner, typename Value>
struct Field {
    const char* name;
    Value Owner::*member;
};

template <typename Owner, typename Value>
constexpr Field<Owner, Value> field(const char* name, Value Owner::*member) {
    return {name, member};
}

/// A tuple of fields for a struct; an array of names for an enum.
template <typename T>
inline constexpr auto schema = nullptr;

template <>
inline constexpr auto schema<DeviceKind> = deviceKindIds;
template <>
inline constexpr auto schema<Ending> = endingIds;
template <>
inline constexpr auto schema<Cause::Code> = Cause::ids;
template <>
inline constexpr auto schema<Notice::Code> = noticeIds;
template <>
inline constexpr auto schema<Cause> = std::tuple(field("code", &Cause::code), field("values", &Cause::values));
template <>
inline constexpr auto schema<SizeRequest::Kind> = std::array{"default", "max", "bytes", "percent"};

/// In the order of EventData.
inline constexpr std::array eventNames{"started", "card",   "coverage",    "test",  "work",    "errors",    "iteration",
                                       "sensors", "notice", "ended",       "probe", "stalled", "examining", "follow_up",
                                       "focus",   "shape",  "part_errors", "cache", "mark",    "earlier",   "froze"};
static_assert(eventNames.size() == std::variant_size_v<EventData>);

template <>
inline constexpr auto schema<SizeRequest> = std::tuple(field("kind", &SizeRequest::kind),
                                                       field("bytes", &SizeRequest::bytes),
                                                       field("percent", &SizeRequest::percent));

template <>
inline constexpr auto schema<DeviceInfo> = std::tuple(
    field("platform_index", &DeviceInfo::platformIndex), field("device_index", &DeviceInfo::deviceIndex),
    field("platform", &DeviceInfo::platform), field("name", &DeviceInfo::name), field("vendor", &DeviceInfo::vendor),
    field("driver", &DeviceInfo::driver), field("vendor_id", &DeviceInfo::vendorId), field("kind", &DeviceInfo::kind),
    field("memory_bytes", &DeviceInfo::memoryBytes), field("max_buffer_bytes", &DeviceInfo::maxBufferBytes),
    field("pci_address", &DeviceInfo::pciAddress), field("uuid", &DeviceInfo::uuid), field("luid", &DeviceInfo::luid),
    field("may_drive_display", &DeviceInfo::mayDriveDisplay), field("duplicate", &DeviceInfo::duplicate),
    field("problem", &DeviceInfo::problem), field("answers", &DeviceInfo::answers),
    field("offered_bytes", &DeviceInfo::offeredBytes), field("carve_out_bytes", &DeviceInfo::carveOutBytes),
    field("pci_device_id", &DeviceInfo::pciDeviceId));

template <>
inline constexpr auto schema<Plan> = std::tuple(
    field("preset", &Plan::preset), field("tests", &Plan::tests), field("size", &Plan::size),
    field("iterations", &Plan::iterations), field("duration_seconds", &Plan::durationSeconds),
    field("hold_seconds", &Plan::holdSeconds), field("seed", &Plan::seed), field("stop_on_error", &Plan::stopOnError),
    field("max_temperature_celsius", &Plan::maxTemperatureCelsius), field("timeout_seconds", &Plan::timeoutSeconds),
    field("simulate", &Plan::simulate), field("note", &Plan::note), field("focus", &Plan::focus),
    field("deadline_seconds", &Plan::deadlineSeconds), field("tuned_up_mhz", &Plan::tunedUpMegahertz));

template <>
inline constexpr auto schema<LaterTest> = std::tuple(field("failed", &LaterTest::failed),
                                                     field("memory_mhz", &LaterTest::memoryMegahertz));

template <>
inline constexpr auto schema<Work> = std::tuple(field("checked", &Work::bytesChecked),
                                                field("moved", &Work::bytesMoved), field("seconds", &Work::seconds),
                                                field("idle", &Work::idleSeconds));

template <>
inline constexpr auto
    schema<ErrorSample> = std::tuple(field("offset", &ErrorSample::offset), field("expected", &ErrorSample::expected),
                                     field("actual", &ErrorSample::actual), field("reread", &ErrorSample::reread),
                                     field("home", &ErrorSample::homeOffset), field("test", &ErrorSample::test),
                                     field("iteration", &ErrorSample::iteration), field("unit", &ErrorSample::unit));

template <>
inline constexpr auto
    schema<ErrorTotals> = std::tuple(field("words", &ErrorTotals::words), field("wide", &ErrorTotals::wideWords),
                                     field("raised", &ErrorTotals::raised), field("lowered", &ErrorTotals::lowered),
                                     field("regions", &ErrorTotals::regions));

template <>
inline constexpr auto schema<PlaceTrial> =
    std::tuple(field("offset", &PlaceTrial::offset), field("in_run", &PlaceTrial::bitsWrongInRun),
               field("failures", &PlaceTrial::failures), field("bits", &PlaceTrial::bitsWrong),
               field("neighbours", &PlaceTrial::neighboursFail), field("home", &PlaceTrial::homeOffset),
               field("after_wait", &PlaceTrial::failedAfterWait), field("in_replay", &PlaceTrial::failedInReplay),
               field("same_data", &PlaceTrial::sameDataFailures));
template <>
inline constexpr auto schema<FollowUp> = std::tuple(
    field("seconds", &FollowUp::seconds), field("rounds", &FollowUp::rounds), field("places", &FollowUp::places),
    field("provoked", &FollowUp::provoked), field("in_controls", &FollowUp::inControls),
    field("control_words", &FollowUp::controlWords), field("fresh", &FollowUp::fresh),
    field("healed", &FollowUp::healed), field("stayed", &FollowUp::stayed), field("wait", &FollowUp::waitSeconds),
    field("by_part", &FollowUp::placesByChannel), field("same_data_rounds", &FollowUp::sameDataRounds),
    field("number", &FollowUp::number), field("clean_replay", &FollowUp::replayWasClean));
template <>
inline constexpr auto schema<FollowingUp> = std::tuple(field("active", &FollowingUp::active));
template <>
inline constexpr auto schema<FocusTick> = std::tuple(field("test", &FocusTick::test), field("begin", &FocusTick::begin),
                                                     field("end", &FocusTick::end),
                                                     field("seconds", &FocusTick::seconds),
                                                     field("rate", &FocusTick::errorsPerSecond));
template <>
inline constexpr auto
    schema<RunStarted> = std::tuple(field("version", &RunStarted::version),
                                    field("unix_seconds", &RunStarted::unixSeconds), field("host", &RunStarted::host),
                                    field("device", &RunStarted::device), field("plan", &RunStarted::plan));

template <>
inline constexpr auto schema<Setup> = std::tuple(field("memory_mhz", &Setup::memoryMegahertz),
                                                 field("memory_overclock", &Setup::memoryOverclockMegahertz),
                                                 field("core_overclock", &Setup::coreOverclockMegahertz),
                                                 field("celsius", &Setup::celsius), field("driver", &Setup::driver),
                                                 field("pci_address", &Setup::pciAddress));

template <>
inline constexpr auto
    schema<EarlierRun> = std::tuple(field("unix_seconds", &EarlierRun::unixSeconds),
                                    field("verdict", &EarlierRun::verdict), field("parts", &EarlierRun::partsInDoubt),
                                    field("tests", &EarlierRun::failedTests), field("actions", &EarlierRun::actions),
                                    field("bytes_tested", &EarlierRun::bytesTested), field("work", &EarlierRun::work),
                                    field("setup", &EarlierRun::setup),
                                    field("failed_under", &EarlierRun::failedUnder));

template <>
inline constexpr auto schema<CardFacts> = std::tuple(
    field("vbios", &CardFacts::vbios), field("serial", &CardFacts::serial),
    field("ecc_enabled", &CardFacts::eccEnabled), field("drives_display", &CardFacts::drivesDisplay),
    field("bus_width_bits", &CardFacts::busWidthBits), field("peak_bytes_per_second", &CardFacts::peakBytesPerSecond),
    field("max_memory_mhz", &CardFacts::maxMemoryMegahertz), field("power_limit", &CardFacts::powerLimitWatts),
    field("memory_limit_c", &CardFacts::memoryLimitCelsius),
    field("max_link_generation", &CardFacts::maxLinkGeneration), field("max_link_width", &CardFacts::maxLinkWidth),
    field("core_limit_c", &CardFacts::coreLimitCelsius),
    field("lifetime_ecc_corrected", &CardFacts::lifetimeEccCorrected),
    field("lifetime_ecc_uncorrected", &CardFacts::lifetimeEccUncorrected),
    field("retired_pages", &CardFacts::retiredPages), field("record_corrupt", &CardFacts::recordCorrupt),
    field("max_core_mhz", &CardFacts::maxCoreMegahertz), field("core_target_c", &CardFacts::coreTargetCelsius),
    field("hot_spot_limit_c", &CardFacts::hotSpotLimitCelsius));

template <>
inline constexpr auto schema<Probe> = std::tuple(field("round_trip", &Probe::roundTripSeconds),
                                                 field("link", &Probe::linkBytesPerSecond),
                                                 field("link_ceiling", &Probe::linkCeilingBytesPerSecond));
template <>
inline constexpr auto schema<Froze> = std::tuple(field("seconds", &Froze::seconds));
template <>
inline constexpr auto schema<Stalled> = std::tuple(field("seconds", &Stalled::seconds));
template <>
inline constexpr auto schema<Coverage> = std::tuple(field("bytes_tested", &Coverage::bytesTested),
                                                    field("end_offset", &Coverage::endOffset),
                                                    field("region_bytes", &Coverage::regionBytes),
                                                    field("left_out", &Coverage::leftOut),
                                                    field("copy_bytes_per_second", &Coverage::copyBytesPerSecond),
                                                    field("fair_bytes", &Coverage::fairBytes));

template <>
inline constexpr auto schema<TestStarted> = std::tuple(field("id", &TestStarted::test),
                                                       field("iteration", &TestStarted::iteration),
                                                       field("unsupported", &TestStarted::unsupported));

template <>
inline constexpr auto
    schema<WorkDone> = std::tuple(field("done", &WorkDone::work), field("progress", &WorkDone::progress),
                                  field("left", &WorkDone::secondsLeft), field("finished", &WorkDone::finished));

template <>
inline constexpr auto schema<ErrorsFound> = std::tuple(field("totals", &ErrorsFound::totals),
                                                       field("samples", &ErrorsFound::samples),
                                                       field("batches", &ErrorsFound::batches));

template <>
inline constexpr auto schema<IterationDone> = std::tuple(field("number", &IterationDone::iteration));

template <>
inline constexpr auto schema<SensorReading> = std::tuple(
    field("core_c", &SensorReading::coreCelsius), field("memory_c", &SensorReading::memoryCelsius),
    field("core_mhz", &SensorReading::coreMegahertz), field("memory_mhz", &SensorReading::memoryMegahertz),
    field("watts", &SensorReading::watts), field("power_throttled", &SensorReading::powerThrottled),
    field("heat_throttled", &SensorReading::heatThrottled), field("ecc_corrected", &SensorReading::eccCorrected),
    field("ecc_uncorrected", &SensorReading::eccUncorrected), field("remapped_rows", &SensorReading::remappedRows),
    field("pcie_replays", &SensorReading::pcieReplays), field("remapping_failed", &SensorReading::remappingFailed),
    field("remap_pending", &SensorReading::remapPending), field("on_chip_errors", &SensorReading::onChipErrors),
    field("aer_errors", &SensorReading::aerErrors), field("link_generation", &SensorReading::linkGeneration),
    field("link_width", &SensorReading::linkWidth), field("xid", &SensorReading::xid),
    field("memory_overclock", &SensorReading::memoryOverclockMegahertz),
    field("core_overclock", &SensorReading::coreOverclockMegahertz), field("power_brake", &SensorReading::powerBrake),
    field("needs_reset", &SensorReading::needsReset), field("other_program", &SensorReading::otherProgram),
    field("hot_spot_c", &SensorReading::hotSpotCelsius));

template <>
inline constexpr auto schema<Notice> = std::tuple(field("code", &Notice::code), field("values", &Notice::values));

template <>
inline constexpr auto schema<RunEnded> = std::tuple(field("ending", &RunEnded::ending),
                                                    field("cause", &RunEnded::cause));

template <>
inline constexpr auto schema<TestRow> =
    std::tuple(field("test", &TestRow::test), field("iteration", &TestRow::iteration),
               field("last_iteration", &TestRow::lastIteration), field("work", &TestRow::work),
               field("error_words", &TestRow::errorWords), field("error_bits", &TestRow::errorBits),
               field("part_errors", &TestRow::partErrors), field("unsupported", &TestRow::unsupported),
               field("failed_batches", &TestRow::failedBatches), field("watts_sum", &TestRow::sumOfWatts),
               field("watts_readings", &TestRow::readingsOfWatts));

template <>
inline constexpr auto schema<TimelinePoint> = std::tuple(
    field("seconds", &TimelinePoint::seconds), field("work", &TimelinePoint::work),
    field("error_words", &TimelinePoint::errorWords), field("slowest", &TimelinePoint::slowestBytesPerSecond),
    field("sensors", &TimelinePoint::sensors), field("steady", &TimelinePoint::steadyWork),
    field("highest_core_mhz", &TimelinePoint::highestCoreMegahertz),
    field("highest_memory_mhz", &TimelinePoint::highestMemoryMegahertz));

template <>
inline constexpr auto schema<SystemCard> =
    std::tuple(field("name", &SystemCard::name), field("vendor_id", &SystemCard::vendorId),
               field("device_id", &SystemCard::deviceId), field("pci_address", &SystemCard::pciAddress),
               field("luid", &SystemCard::luid), field("memory_bytes", &SystemCard::memoryBytes),
               field("kernel_driver", &SystemCard::kernelDriver), field("problem_code", &SystemCard::problemCode),
               field("obstacle", &SystemCard::obstacle));

template <>
inline constexpr auto schema<Computer> = std::tuple(field("system", &Computer::system),
                                                    field("host_available_bytes", &Computer::hostAvailableBytes),
                                                    field("cards", &Computer::cards),
                                                    field("environment", &Computer::environment),
                                                    field("no_loader", &Computer::noLoader),
                                                    field("nvidia_unlisted", &Computer::nvidiaUnlisted),
                                                    field("nvidia_stale", &Computer::nvidiaStale));

template <>
inline constexpr auto schema<LaunchShape> = std::tuple(field("group_size", &LaunchShape::groupSize),
                                                       field("vectors_per_item", &LaunchShape::vectorsPerItem));

template <>
inline constexpr auto schema<ShapeChoice> = std::tuple(field("shape", &ShapeChoice::shape),
                                                       field("speed", &ShapeChoice::bytesPerSecond),
                                                       field("plain", &ShapeChoice::plainBytesPerSecond),
                                                       field("tried", &ShapeChoice::shapesTried));

template <>
inline constexpr auto
    schema<PartErrors> = std::tuple(field("test", &PartErrors::test), field("count", &PartErrors::count),
                                    field("units", &PartErrors::groupsByUnit), field("events", &PartErrors::events),
                                    field("comparisons", &PartErrors::comparisons));

template <>
inline constexpr auto schema<CacheSize> = std::tuple(field("bytes", &CacheSize::bytes),
                                                     field("speed", &CacheSize::bytesPerSecond));

template <>
inline constexpr auto schema<StepMarked> = std::tuple(field("label", &StepMarked::label));

template <>
inline constexpr auto schema<FocusMark> = std::tuple(field("seconds", &FocusMark::seconds),
                                                     field("label", &FocusMark::label));

template <>
inline constexpr auto
    schema<TuneStep> = std::tuple(field("mhz", &TuneStep::memoryMegahertz), field("seconds", &TuneStep::seconds),
                                  field("speeds", &TuneStep::speeds), field("errors", &TuneStep::errors),
                                  field("celsius", &TuneStep::celsius),
                                  field("core_mhz", &TuneStep::lowestCoreMegahertz),
                                  field("throttled", &TuneStep::throttled), field("label", &TuneStep::label));

template <>
inline constexpr auto
    schema<TuneSteps> = std::tuple(field("steps", &TuneSteps::steps), field("waiting", &TuneSteps::waiting),
                                   field("waiting_errors", &TuneSteps::waitingErrors),
                                   field("latest", &TuneSteps::latest), field("marked", &TuneSteps::marked),
                                   field("label", &TuneSteps::label), field("just_lowered", &TuneSteps::justLowered));

template <>
inline constexpr auto schema<RunRecord> = std::tuple(
    field("start", &RunRecord::start), field("card", &RunRecord::card), field("probe", &RunRecord::probe),
    field("coverage", &RunRecord::coverage), field("current", &RunRecord::current), field("latest", &RunRecord::latest),
    field("stalled", &RunRecord::stalledSeconds), field("lost_to_stalls", &RunRecord::secondsLostToStalls),
    field("end", &RunRecord::end), field("seconds", &RunRecord::seconds),
    field("iterations_done", &RunRecord::iterationsDone), field("work", &RunRecord::work),
    field("errors", &RunRecord::errors), field("samples", &RunRecord::samples),
    field("first_error_seconds", &RunRecord::firstErrorSeconds),
    field("first_error_iteration", &RunRecord::firstErrorIteration), field("examining", &RunRecord::followingUp),
    field("follow_up", &RunRecord::followUp), field("focus", &RunRecord::focus), field("rows", &RunRecord::rows),
    field("iterations_per_row", &RunRecord::iterationsPerRow), field("timeline", &RunRecord::timeline),
    field("seconds_per_point", &RunRecord::secondsPerPoint), field("sensors", &RunRecord::sensors),
    field("ecc_corrected", &RunRecord::eccCorrected), field("ecc_uncorrected", &RunRecord::eccUncorrected),
    field("notices", &RunRecord::notices), field("shape", &RunRecord::shape), field("cache", &RunRecord::cache),
    field("part_errors", &RunRecord::partErrors), field("tuning", &RunRecord::tuning),
    field("earlier_follow_ups", &RunRecord::earlierFollowUps), field("focus_marks", &RunRecord::focusMarks),
    field("earlier", &RunRecord::earlier), field("later", &RunRecord::later),
    field("tests_added_since", &RunRecord::testsAddedSince), field("frozen", &RunRecord::secondsFrozen));

} // namespace vrs::journal
