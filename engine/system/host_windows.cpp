#include "system/host.h"

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>

#include <windows.h>

#include <fcntl.h>
#include <io.h>

namespace vrs {
namespace {

void (*stopHandler)() = nullptr;

BOOL WINAPI onConsoleEvent(DWORD event) {
    stopHandler();
    // Windows ends the process as soon as the handler of a closing console returns.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(4000);
    return TRUE;
}

} // namespace

std::string hostName() {
    std::array<wchar_t, 256> name{};
    auto size = static_cast<DWORD>(name.size());
    GetComputerNameW(name.data(), &size);
    return textOf(name.data());
}

std::uint32_t processId() {
    return GetCurrentProcessId();
}

fs::path dataFolder() {
    const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
    return fs::path(folder != nullptr ? folder : L"") / "VRAMscope";
}

std::uint64_t availableHostBytes() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullAvailPhys;
}

std::optional<std::uint64_t> availableCommitBytes() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) != 0 ? std::optional<std::uint64_t>(status.ullAvailPageFile) : std::nullopt;
}

std::shared_ptr<void> holdCommit(std::uint64_t bytes) {
    return {VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE),
            [](void* pages) { VirtualFree(pages, 0, MEM_RELEASE); }};
}

// A build that ships its own loader has it in memory already.
bool openClLoaderPresent() {
    return GetModuleHandleW(L"OpenCL.dll") != nullptr || loadSystemLibrary("OpenCL.dll") != nullptr;
}

void setEnvironment(const char* name, const std::string& value) {
    _putenv_s(name, value.c_str());
}

void* loadSystemLibrary(const char* name) {
    return LoadLibraryExW(pathOf(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

void* findSymbol(void* library, const char* name) {
    return library != nullptr ? std::bit_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name)) : nullptr;
}

std::shared_ptr<void> keepAwake() {
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED);
    return {nullptr, [](void*) { SetThreadExecutionState(ES_CONTINUOUS); }};
}

void sleepBriefly(std::chrono::microseconds duration) {
    constexpr DWORD highResolution = 2;
    HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, highResolution, TIMER_ALL_ACCESS);
    // A negative time is one from now, in tenths of a microsecond.
    const LARGE_INTEGER due{.QuadPart = -10 * duration.count()};
    if (SetWaitableTimer(timer, &due, 0, nullptr, nullptr, FALSE) != 0)
        WaitForSingleObject(timer, INFINITE);
    CloseHandle(timer);
}

double secondsSuspended() {
    ULONGLONG awakeTicks = 0;
    QueryUnbiasedInterruptTime(&awakeTicks);
    return static_cast<double>(GetTickCount64()) / 1e3 - static_cast<double>(awakeTicks) / 1e7;
}

unsigned terminalColumns(bool standardError) {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    GetConsoleScreenBufferInfo(GetStdHandle(standardError ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE), &screen);
    return static_cast<unsigned>(screen.dwSize.X);
}

void onStopSignal(void (*handler)()) {
    stopHandler = handler;
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void prepareConsole() {
    // The console outlives this program, and the next one expects its own code page.
    static const UINT earlierCodePage = GetConsoleOutputCP();
    std::atexit([] { SetConsoleOutputCP(earlierCodePage); });
    SetConsoleOutputCP(CP_UTF8);
    // Reports on standard output carry their own line ends.
    if (terminalColumns(false) == 0)
        _setmode(_fileno(stdout), _O_BINARY);
}

} // namespace vrs
