// What Windows knows about any vendor's card: D3DKMT's counters and DXGI's memory budget.
#include "sensors/sensors.h"

#include "base/text.h"
#include "sensors/lone_sensor.h"
#include "system/files.h"
#include "system/host.h"

#include <bit>

#include <windows.h>

#include <algorithm>
#include <dxgi1_4.h>
#include <pdh.h>
#include <wrl/client.h>

namespace vrs {
namespace {

using Microsoft::WRL::ComPtr;

// From d3dkmthk.h, which MinGW lacks.
struct OpenAdapterFromLuid {
    LUID luid;
    UINT adapter;
};
struct QueryAdapterInfo {
    UINT adapter;
    UINT type;
    void* data;
    UINT size;
};
struct AdapterAddress {
    static constexpr UINT type = 6;
    UINT bus;
    UINT device;
    UINT function;
};
struct AdapterType {
    static constexpr UINT type = 15;
    static constexpr UINT indirectDisplay = 1U << 6;
    UINT flags;
};

struct NodePerformance {
    static constexpr UINT type = 61;
    /// 0 is the 3D engine.
    UINT node;
    UINT physicalAdapter;
    ULONGLONG hertz;
    std::array<ULONGLONG, 2> limits;
    std::array<ULONG, 3> voltages;
    ULONGLONG latency;
};
static_assert(sizeof(NodePerformance) == 56);
struct AdapterPerformance {
    static constexpr UINT type = 62;
    UINT physicalAdapter;
    ULONGLONG memoryHertz;
    ULONGLONG maxMemoryHertz;
    std::array<ULONGLONG, 3> overclockAndTraffic;
    ULONG fanRpm;
    ULONG powerPermille;
    ULONG deciCelsius;
    UCHAR powerStateOverride;
};
static_assert(sizeof(AdapterPerformance) == 64);

struct AdapterLimits {
    static constexpr UINT type = 63;
    UINT physicalAdapter;
    std::array<ULONGLONG, 2> bandwidths;
    ULONG fanRpm;
    ULONG harmfulDeciCelsius;
    ULONG throttlingDeciCelsius;
};
static_assert(sizeof(AdapterLimits) == 40);

bool callGdi(const char* name, void* argument) {
    static void* const library = loadSystemLibrary("gdi32.dll");
    auto* function = std::bit_cast<LONG(WINAPI*)(void*)>(findSymbol(library, name));
    return function != nullptr && function(argument) == 0;
}

class Wddm : public SensorSource {
public:
    Wddm(ComPtr<IDXGIAdapter1> adapter, LUID luid) : adapter_(std::move(adapter)), opened_{luid, 0} {
        callGdi("D3DKMTOpenAdapterFromLuid", &opened_);
        const auto limits = query<AdapterLimits>().value_or(AdapterLimits{});
        sensor_ = {limits.throttlingDeciCelsius / 10.0, limits.harmfulDeciCelsius / 10.0, card().vendorId};
    }
    ~Wddm() override { callGdi("D3DKMTCloseAdapter", &opened_.adapter); }
    Wddm(const Wddm&) = delete;
    Wddm& operator=(const Wddm&) = delete;

    [[nodiscard]] SystemCard card() const {
        DXGI_ADAPTER_DESC1 description{};
        adapter_->GetDesc1(&description);
        const auto at = query<AdapterAddress>();
        return {.name = plainText(textOf(description.Description)),
                .vendorId = description.VendorId,
                .deviceId = description.DeviceId,
                .pciAddress = at && at->bus <= 0xFF ? pciAddressText(at->bus, at->device, at->function) : "",
                .luid = std::bit_cast<std::uint64_t>(description.AdapterLuid),
                .memoryBytes = description.DedicatedVideoMemory};
    }

    /// Parsec and DisplayLink list the card again, under another LUID.
    [[nodiscard]] bool isIndirectDisplay() const {
        return (query<AdapterType>().value_or(AdapterType{}).flags & AdapterType::indirectDisplay) != 0;
    }

    // A driver leaves what it does not know at 0.
    void readFacts(CardFacts& facts) override {
        sensor_.addLimit(facts);
        if (const auto counters = query<AdapterPerformance>(); counters && counters->maxMemoryHertz != 0)
            facts.maxMemoryMegahertz = static_cast<double>(counters->maxMemoryHertz) / 1e6;
    }

    void read(SensorReading& reading) override {
        const auto counters = query<AdapterPerformance>();
        if (counters && counters->deciCelsius != 0)
            sensor_.addReading(counters->deciCelsius / 10.0, reading);
        if (counters && counters->memoryHertz != 0)
            reading.memoryMegahertz = static_cast<double>(counters->memoryHertz) / 1e6;
        if (const auto core = query<NodePerformance>(); core && core->hertz != 0)
            reading.coreMegahertz = static_cast<double>(core->hertz) / 1e6;
    }

    // The counter that Task Manager shows. It covers every program, which DXGI's own figure does not.
    std::optional<std::uint64_t> freeBytes() override {
        const auto counter = pathOf(fmt::format(R"(\GPU Adapter Memory(luid_0x{:08X}_0x{:08X}_phys_0)\Dedicated Usage)",
                                                static_cast<DWORD>(opened_.luid.HighPart), opened_.luid.LowPart));
        PDH_HQUERY counters = nullptr;
        PDH_HCOUNTER usage = nullptr;
        PDH_FMT_COUNTERVALUE used{};
        if (PdhOpenQueryW(nullptr, 0, &counters) != ERROR_SUCCESS)
            return std::nullopt;
        const bool known = PdhAddEnglishCounterW(counters, counter.c_str(), 0, &usage) == ERROR_SUCCESS &&
                           PdhCollectQueryData(counters) == ERROR_SUCCESS &&
                           PdhGetFormattedCounterValue(usage, PDH_FMT_LARGE, nullptr, &used) == ERROR_SUCCESS;
        PdhCloseQuery(counters);
        const auto total = card().memoryBytes;
        return known ? std::optional(total - std::min<std::uint64_t>(total, used.largeValue)) : std::nullopt;
    }

    // Past its budget, Windows moves a program's buffers to system RAM.
    std::optional<std::uint64_t> allowedBytes() override {
        ComPtr<IDXGIAdapter3> budgeted;
        DXGI_QUERY_VIDEO_MEMORY_INFO memory{};
        if (FAILED(adapter_.As(&budgeted)) ||
            FAILED(budgeted->QueryVideoMemoryInfo(0, DXGI_MEMORY_SEGMENT_GROUP_LOCAL, &memory)) || memory.Budget == 0)
            return std::nullopt;
        return memory.Budget - std::min(memory.Budget, memory.CurrentUsage);
    }

private:
    template <typename Info>
    [[nodiscard]] std::optional<Info> query() const {
        Info info{};
        QueryAdapterInfo request{opened_.adapter, Info::type, &info, sizeof info};
        return callGdi("D3DKMTQueryAdapterInfo", &request) ? std::optional(info) : std::nullopt;
    }

    ComPtr<IDXGIAdapter1> adapter_;
    OpenAdapterFromLuid opened_;
    LoneSensor sensor_;
};

std::vector<std::unique_ptr<Wddm>> adapters() {
    std::vector<std::unique_ptr<Wddm>> all;
    auto* create =
        std::bit_cast<decltype(&CreateDXGIFactory1)>(findSymbol(loadSystemLibrary("dxgi.dll"), "CreateDXGIFactory1"));
    ComPtr<IDXGIFactory1> factory;
    if (create == nullptr || FAILED(create(__uuidof(IDXGIFactory1), reinterpret_cast<void**>(factory.GetAddressOf()))))
        return all;
    ComPtr<IDXGIAdapter1> adapter;
    for (UINT i = 0; SUCCEEDED(factory->EnumAdapters1(i, adapter.ReleaseAndGetAddressOf())); ++i) {
        DXGI_ADAPTER_DESC1 description{};
        adapter->GetDesc1(&description);
        if (auto opened = std::make_unique<Wddm>(adapter, description.AdapterLuid); !opened->isIndirectDisplay())
            all.push_back(std::move(opened));
    }
    return all;
}

} // namespace

std::unique_ptr<SensorSource> openWddm(const DeviceInfo& device) {
    if (device.luid == 0 && device.pciAddress.empty())
        return nullptr;
    // AMD's OpenCL driver gives no LUID.
    for (auto& adapter : adapters())
        if (device.luid != 0 ? adapter->card().luid == device.luid
                             : samePciAddress(adapter->card().pciAddress, device.pciAddress))
            return std::move(adapter);
    return nullptr;
}

// Not every virtual display says that it is one.
std::vector<SystemCard> readWindowsCards() {
    std::vector<SystemCard> cards;
    for (const auto& adapter : adapters())
        if (auto card = adapter->card();
            card.pciAddress.empty() || std::ranges::count(cards, card.pciAddress, &SystemCard::pciAddress) == 0)
            cards.push_back(std::move(card));
    return cards;
}

} // namespace vrs
