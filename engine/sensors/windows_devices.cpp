// What Device Manager shows, from SetupAPI and cfgmgr32.
#include "sensors/sensors.h"

#include "base/text.h"
#include "system/files.h"

#include <algorithm>

#include <windows.h>

#include <cfgmgr32.h>
#include <setupapi.h>

namespace vrs {

std::vector<ListedDevice> readPciDevices() {
    std::vector<ListedDevice> devices;
    HDEVINFO set = SetupDiGetClassDevsW(nullptr, L"PCI", nullptr, DIGCF_ALLCLASSES | DIGCF_PRESENT);
    if (set == INVALID_HANDLE_VALUE)
        return devices;
    SP_DEVINFO_DATA device{.cbSize = sizeof device};
    const auto ask = [&](DWORD property, auto& answer) {
        SetupDiGetDeviceRegistryPropertyW(set, &device, property, nullptr, reinterpret_cast<BYTE*>(&answer),
                                          sizeof answer, nullptr);
    };
    const auto number = [&](DWORD property) {
        std::uint32_t answer = 0;
        ask(property, answer);
        return answer;
    };
    const auto text = [&](DWORD property) {
        std::array<wchar_t, 1024> answer{};
        ask(property, answer);
        std::ranges::replace(answer, L'\0', L' ');
        return plainText(textOf(std::wstring(answer.begin(), answer.end())));
    };
    for (DWORD i = 0; SetupDiEnumDeviceInfo(set, i, &device) != 0; ++i) {
        ULONG status = 0;
        ULONG problem = 0;
        const bool hasProblem =
            CM_Get_DevNode_Status(&status, &problem, device.DevInst, 0) == CR_SUCCESS && (status & DN_HAS_PROBLEM) != 0;
        devices.push_back({text(SPDRP_HARDWAREID), text(SPDRP_COMPATIBLEIDS), text(SPDRP_DEVICEDESC),
                           text(SPDRP_SERVICE), number(SPDRP_BUSNUMBER), number(SPDRP_ADDRESS),
                           hasProblem ? static_cast<std::uint32_t>(problem) : 0});
    }
    SetupDiDestroyDeviceInfoList(set);
    return devices;
}

} // namespace vrs
