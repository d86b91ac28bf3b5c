// NVIDIA's management library, which comes with the driver. Its header is not freely licensed, so the few constants
// and layouts that we need are declared here.
#include "sensors/sensors.h"

#include "base/text.h"
#include "system/host.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <set>
#include <span>

namespace vrs {
namespace {

// NVML's `unsigned long long`; std::uint64_t has the same layout on every 64-bit target.
using Count = std::uint64_t;

constexpr unsigned coreSensor = 0;
constexpr unsigned graphicsClock = 0;
constexpr unsigned memoryClock = 2;
constexpr unsigned corrected = 0;
constexpr unsigned uncorrected = 1;
constexpr unsigned sinceDriverLoad = 0;
constexpr unsigned overLifetime = 1;
constexpr unsigned onChip = 7;
constexpr unsigned slowdownLimit = 1;
constexpr unsigned memoryLimit = 2;
constexpr unsigned operatingLimit = 3;
constexpr unsigned acousticTarget = 5;
constexpr Count xidEvents = 8;
constexpr unsigned memoryTemperatureField = 82;
constexpr unsigned recoveryActionField = 230;
constexpr int tooSmallStatus = 7;
constexpr int corruptInfoRomStatus = 14;
constexpr int versionMismatchStatus = 18;
constexpr Count powerLimitReason = 0x4;
constexpr Count slowdownReason = 0x8;
constexpr Count brakeReason = 0x80;
constexpr Count heatReasons = 0x20 | 0x40;

struct FieldValue {
    unsigned id;
    unsigned scope;
    std::int64_t timestamp;
    std::int64_t latency;
    int type;
    int status;
    Count value;
};

struct ClockOffset {
    unsigned version = sizeof(ClockOffset) | 1U << 24;
    unsigned clock = 0;
    /// 0 is the fastest.
    unsigned performanceState = 0;
    int megahertz = 0;
    std::array<int, 2> limits{};
};

struct ProcessLoad {
    unsigned process;
    Count microseconds;
    unsigned percent;
    std::array<unsigned, 3> otherEngines;
};

struct ProcessMemory {
    unsigned process;
    Count bytes;
    std::array<unsigned, 2> partition;
};

struct DriverEvent {
    void* device;
    Count type;
    Count number;
    std::array<unsigned, 2> partition;
};

void* loadNvml() {
#ifdef _WIN32
    // Drivers from before 2019 keep it in a folder of their own.
    const char* programs = std::getenv("ProgramW6432");
    void* library = loadSystemLibrary("nvml.dll");
    return library != nullptr || programs == nullptr
               ? library
               : loadSystemLibrary(fmt::format(R"({}\NVIDIA Corporation\NVSMI\nvml.dll)", programs).c_str());
#else
    return loadSystemLibrary("libnvidia-ml.so.1");
#endif
}

template <typename... Arguments>
int statusOfNvml(const char* name, Arguments... arguments) {
    static void* const library = loadNvml();
    auto* function = std::bit_cast<int (*)(Arguments...)>(findSymbol(library, name));
    return function != nullptr ? function(arguments...) : -1;
}

bool callNvml(const char* name, auto... arguments) {
    return statusOfNvml(name, arguments...) == 0;
}

class Nvml : public SensorSource {
public:
    explicit Nvml(void* device) : device_(device) {
        if (callNvml("nvmlEventSetCreate", &events_))
            callNvml("nvmlDeviceRegisterEvents", device_, xidEvents, events_);
    }
    ~Nvml() override {
        if (events_ != nullptr)
            callNvml("nvmlEventSetFree", events_);
    }
    Nvml(const Nvml&) = delete;
    Nvml& operator=(const Nvml&) = delete;

    void readFacts(CardFacts& facts) override {
        facts.vbios = text("nvmlDeviceGetVbiosVersion");
        facts.serial = text("nvmlDeviceGetSerial");
        unsigned ecc = 0;
        unsigned pending = 0;
        if (callNvml("nvmlDeviceGetEccMode", device_, &ecc, &pending))
            facts.eccEnabled = ecc != 0;
        if (const auto active = get<unsigned>("nvmlDeviceGetDisplayActive"))
            facts.drivesDisplay = *active != 0;
        if (const auto milliwatts = get<unsigned>("nvmlDeviceGetEnforcedPowerLimit"))
            facts.powerLimitWatts = *milliwatts / 1000.0;
        if (const auto celsius = get<unsigned>("nvmlDeviceGetTemperatureThreshold", memoryLimit); celsius > 0U)
            facts.memoryLimitCelsius = *celsius;
        if (const auto celsius = get<unsigned>("nvmlDeviceGetTemperatureThreshold", slowdownLimit); celsius > 0U)
            facts.coreLimitCelsius = *celsius;
        // A laptop has the first as its target, and a desktop card the second, which is then the lower.
        for (const unsigned kind : {operatingLimit, acousticTarget})
            if (const auto celsius = get<unsigned>("nvmlDeviceGetTemperatureThreshold", kind); celsius > 0U)
                facts.coreTargetCelsius = std::min<double>(*celsius, facts.coreTargetCelsius.value_or(*celsius));
        if (const auto top = get<unsigned>("nvmlDeviceGetMaxClockInfo", graphicsClock); top > 0U)
            facts.maxCoreMegahertz = *top;
        readLifetimeRecord(facts);
        // The first is limited by the slot; the second, which older drivers lack, is the card's own. Nothing gives
        // the card's own number of lanes.
        set(facts.maxLinkGeneration, get<unsigned>("nvmlDeviceGetMaxPcieLinkGeneration"));
        set(facts.maxLinkGeneration, get<unsigned>("nvmlDeviceGetGpuMaxPcieLinkGeneration"));
        const auto width = get<unsigned>("nvmlDeviceGetMemoryBusWidth");
        const auto megahertz = get<unsigned>("nvmlDeviceGetMaxClockInfo", memoryClock);
        if (width > 0U)
            facts.busWidthBits = *width;
        if (megahertz > 0U)
            facts.maxMemoryMegahertz = *megahertz;
        // NVML states every kind of memory's clock as half its transfer rate.
        if (width > 0U && megahertz > 0U)
            facts.peakBytesPerSecond = *megahertz * 2e6 * *width / 8;
    }

    void read(SensorReading& reading) override {
        set(reading.coreCelsius, get<unsigned>("nvmlDeviceGetTemperature", coreSensor));
        set(reading.coreMegahertz, get<unsigned>("nvmlDeviceGetClockInfo", graphicsClock));
        set(reading.memoryMegahertz, get<unsigned>("nvmlDeviceGetClockInfo", memoryClock));
        if (const auto milliwatts = get<unsigned>("nvmlDeviceGetPowerUsage"))
            reading.watts = *milliwatts / 1000.0;
        // Cards without the sensor answer 0.
        if (const auto celsius = fieldValue(memoryTemperatureField); celsius != 0)
            reading.memoryCelsius = celsius;
        reading.needsReset = fieldValue(recoveryActionField) != 0;

        auto reasons = get<Count>("nvmlDeviceGetCurrentClocksEventReasons");
        if (!reasons)
            reasons = get<Count>("nvmlDeviceGetCurrentClocksThrottleReasons");
        if (reasons) {
            const bool heat = (*reasons & heatReasons) != 0;
            reading.heatThrottled = heat;
            reading.powerBrake = (*reasons & brakeReason) != 0 || ((*reasons & slowdownReason) != 0 && !heat);
            reading.powerThrottled = (*reasons & powerLimitReason) != 0 || reading.powerBrake;
        }

        // The memory's offset is one of its transfer rate, which is twice its clock.
        set(reading.memoryOverclockMegahertz, overclockOf(memoryClock, "nvmlDeviceGetMemClkVfOffset", 0.5));
        set(reading.coreOverclockMegahertz, overclockOf(graphicsClock, "nvmlDeviceGetGpcClkVfOffset", 1));
        readHealthRecord(reading);
        reading.otherProgram = otherProgram();
        set(reading.linkGeneration, get<unsigned>("nvmlDeviceGetCurrPcieLinkGeneration"));
        set(reading.linkWidth, get<unsigned>("nvmlDeviceGetCurrPcieLinkWidth"));
        if (DriverEvent event{}; events_ != nullptr && callNvml("nvmlEventSetWait_v2", events_, &event, 0U))
            reading.xid = event.number;
    }

    void readHealthRecord(SensorReading& reading) {
        set(reading.onChipErrors, get<Count>("nvmlDeviceGetMemoryErrorCounter", uncorrected, sinceDriverLoad, onChip));
        set(reading.eccCorrected, get<Count>("nvmlDeviceGetTotalEccErrors", corrected, sinceDriverLoad));
        set(reading.eccUncorrected, get<Count>("nvmlDeviceGetTotalEccErrors", uncorrected, sinceDriverLoad));
        set(reading.pcieReplays, get<unsigned>("nvmlDeviceGetPcieReplayCounter"));
        unsigned forCorrected = 0;
        unsigned forUncorrected = 0;
        unsigned pending = 0;
        unsigned failed = 0;
        if (callNvml("nvmlDeviceGetRemappedRows", device_, &forCorrected, &forUncorrected, &pending, &failed)) {
            reading.remappedRows = forCorrected + forUncorrected;
            reading.remappingFailed = failed != 0;
            reading.remapPending = pending != 0;
        } else {
            // Cards before Ampere retire whole pages instead.
            reading.remapPending = get<unsigned>("nvmlDeviceGetRetiredPagesPendingStatus") > 0U;
        }
    }

    std::optional<std::uint64_t> freeBytes() override {
        const auto totalFreeUsed = get<std::array<Count, 3>>("nvmlDeviceGetMemoryInfo");
        return totalFreeUsed ? std::optional((*totalFreeUsed)[1]) : std::nullopt;
    }

private:
    template <typename Result, typename... Arguments>
    std::optional<Result> get(const char* name, Arguments... arguments) {
        Result result{};
        return callNvml(name, device_, arguments..., &result) ? std::optional(result) : std::nullopt;
    }

    unsigned fieldValue(unsigned id) {
        FieldValue field{.id = id};
        return callNvml("nvmlDeviceGetFieldValues", device_, 1, &field) && field.status == 0
                   ? static_cast<unsigned>(field.value)
                   : 0;
    }

    void readLifetimeRecord(CardFacts& facts) {
        set(facts.lifetimeEccCorrected, get<Count>("nvmlDeviceGetTotalEccErrors", corrected, overLifetime));
        set(facts.lifetimeEccUncorrected, get<Count>("nvmlDeviceGetTotalEccErrors", uncorrected, overLifetime));
        facts.recordCorrupt = statusOfNvml("nvmlDeviceValidateInforom", device_) == corruptInfoRomStatus;
        // Pages are retired for either kind of error. Asked for none of their addresses, the call gives their number.
        for (const unsigned cause : {corrected, uncorrected}) {
            unsigned pages = 0;
            Count address = 0;
            if (const int status = statusOfNvml("nvmlDeviceGetRetiredPages", device_, cause, &pages, &address);
                status == 0 || status == tooSmallStatus)
                facts.retiredPages = facts.retiredPages.value_or(0) + pages;
        }
    }

    // A desktop's programs are always on the card, so only those that keep it busy count.
    std::set<unsigned> processesAtWork() {
        constexpr unsigned busyPercent = 15;
        std::set<unsigned> processes;
        std::array<ProcessLoad, 256> loads{};
        unsigned count = loads.size();
        if (!callNvml("nvmlDeviceGetProcessUtilization", device_, loads.data(), &count, loadsSeenUpTo_))
            count = 0;
        for (const auto& load : std::span(loads).first(std::min<std::size_t>(count, loads.size()))) {
            loadsSeenUpTo_ = std::max(loadsSeenUpTo_, load.microseconds);
            if (load.percent >= busyPercent)
                processes.insert(load.process);
        }
#ifndef _WIN32
        // Not every card gives the load of each process. On Windows this list holds the whole desktop.
        std::array<ProcessMemory, 64> computing{};
        if (count = computing.size(); loadsSeenUpTo_ == 0 && callNvml("nvmlDeviceGetComputeRunningProcesses_v3",
                                                                      device_, &count, computing.data()))
            for (const auto& entry : std::span(computing).first(std::min<std::size_t>(count, computing.size())))
                processes.insert(entry.process);
#endif
        return processes;
    }

    std::optional<std::string> otherProgram() {
        auto processes = processesAtWork();
        if (processes.size() < 2)
            return std::nullopt;
        // In a container the driver knows processes by other numbers, so there is no telling which one is ours.
        std::array<char, 512> path{};
        if (processes.erase(processId()) > 0)
            callNvml("nvmlSystemGetProcessName", *processes.begin(), path.data(),
                     static_cast<unsigned>(path.size() - 1));
        const std::string_view name(path.data());
        return plainText(name.substr(name.find_last_of("/\\") + 1));
    }

    // Tools set the offset through either of two calls, so both are asked.
    std::optional<double> overclockOf(unsigned clock, const char* olderCall, double scale) {
        auto offset = get<int>(olderCall);
        if (ClockOffset newer{.clock = clock}; callNvml("nvmlDeviceGetClockOffsets", device_, &newer))
            offset = std::max(offset, std::optional(newer.megahertz));
#ifdef _WIN32
        // Afterburner and its like go through another interface, and nothing says that their offsets show here.
        if (offset <= 0)
            return std::nullopt;
#endif
        return offset ? std::optional(std::max(*offset, 0) * scale) : std::nullopt;
    }

    static void set(auto& reading, auto value) {
        if (value)
            reading = *value;
    }

    std::string text(const char* name) {
        std::array<char, 96> characters{};
        callNvml(name, device_, characters.data(), static_cast<unsigned>(characters.size() - 1));
        return plainText(characters.data());
    }

    void* device_;
    void* events_ = nullptr;
    Count loadsSeenUpTo_ = 0;
};

} // namespace

bool nvidiaDriverIsStale() {
    return statusOfNvml("nvmlInit_v2") == versionMismatchStatus;
}

std::unique_ptr<SensorSource> openNvml(const DeviceInfo& device) {
    if (device.vendorId != nvidiaVendorId || !callNvml("nvmlInit_v2"))
        return nullptr;
    void* handle = nullptr;
    // Without its domain an address can fit several cards.
    const bool found =
        (!device.uuid.empty() && callNvml("nvmlDeviceGetHandleByUUID", ("GPU-" + device.uuid).c_str(), &handle)) ||
        (std::ranges::count(device.pciAddress, ':') == 2 &&
         callNvml("nvmlDeviceGetHandleByPciBusId_v2", device.pciAddress.c_str(), &handle));
    return found ? std::make_unique<Nvml>(handle) : nullptr;
}

} // namespace vrs
