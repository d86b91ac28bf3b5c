// Just enough of NVML to show that a card gets its own sensors: the one on bus 2 is hot, and the other is not.
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string_view>

namespace {
unsigned cool = 50;
unsigned hot = 90;
} // namespace

extern "C" {
int nvmlInit_v2() {
    return std::getenv("FAKE_DRIVER_UPDATED") != nullptr ? 18 : 0;
}

// With FAKE_EARLIER_ECC, the card has had two errors of each kind.
int nvmlDeviceGetTotalEccErrors(const unsigned* /*device*/, unsigned /*kind*/, unsigned /*span*/,
                                std::uint64_t* count) {
    *count = 2;
    return std::getenv("FAKE_EARLIER_ECC") != nullptr ? 0 : 3;
}

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, unsigned** device) {
    *device = std::string_view(address) == "00ab:02:00.0" ? &hot : &cool;
    return 0;
}

// The memory clock is in the file that FAKE_CLOCK_FILE names.
int nvmlDeviceGetClockInfo(const unsigned* /*device*/, unsigned clock, unsigned* megahertz) {
    const char* file = std::getenv("FAKE_CLOCK_FILE");
    return clock == 2 && file != nullptr && std::ifstream(file) >> *megahertz ? 0 : 3;
}

// The offset of the memory's transfer rate is FAKE_MEMORY_OFFSET. Without that, the driver does not know the calls.
int nvmlDeviceGetMemClkVfOffset(const unsigned* /*device*/, int* megahertz) {
    const char* offset = std::getenv("FAKE_MEMORY_OFFSET");
    *megahertz = offset != nullptr ? std::atoi(offset) : 0;
    return offset != nullptr ? 0 : 3;
}

int nvmlDeviceGetGpcClkVfOffset(const unsigned* device, int* megahertz) {
    const int status = nvmlDeviceGetMemClkVfOffset(device, megahertz);
    *megahertz = 0;
    return status;
}

// Each of the card's limits is FAKE_LIMIT.
int nvmlDeviceGetTemperatureThreshold(const unsigned* /*device*/, unsigned /*kind*/, unsigned* celsius) {
    const char* limit = std::getenv("FAKE_LIMIT");
    *celsius = limit != nullptr ? std::atoi(limit) : 0;
    return limit != nullptr ? 0 : 3;
}

// With FAKE_REMAP_PENDING, the card waits to replace one bad row.
int nvmlDeviceGetRemappedRows(const unsigned* /*device*/, unsigned* forCorrected, unsigned* forUncorrected,
                              unsigned* pending, unsigned* failed) {
    *forCorrected = *failed = 0;
    *forUncorrected = *pending = 1;
    return std::getenv("FAKE_REMAP_PENDING") != nullptr ? 0 : 3;
}

int nvmlDeviceGetTemperature(const unsigned* device, unsigned /*sensor*/, unsigned* celsius) {
    *celsius = *device;
    return 0;
}
}
