#include "system/child_process.h"

#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <vector>
#include <windows.h>

namespace vrs {
namespace {

using OwnedHandle = std::shared_ptr<void>;

void requireDone(BOOL done) {
    if (done == 0)
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category(), "Starting a worker");
}

void openPipe(OwnedHandle& reading, OwnedHandle& writing) {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    requireDone(CreatePipe(&from, &to, nullptr, 1 << 20));
    reading.reset(from, CloseHandle);
    writing.reset(to, CloseHandle);
}

bool writeAll(HANDLE pipe, std::string_view bytes) {
    DWORD written = 0;
    return WriteFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) != 0;
}

} // namespace

struct ChildProcess::Handles {
    OwnedHandle job;
    OwnedHandle process;
    OwnedHandle toChild;
    OwnedHandle fromChild;
};

ChildProcess::ChildProcess() : handles_(std::make_unique<Handles>()) {
    OwnedHandle childReads;
    OwnedHandle childWrites;
    openPipe(childReads, handles_->toChild);
    openPipe(handles_->fromChild, childWrites);

    // Only these two are inherited, so that a worker keeps neither the journal nor another worker's pipes open.
    std::array inherited{childWrites.get(), childReads.get()};
    std::vector<wchar_t> program(32768);
    GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
    auto command = L"vramscope " + std::wstring(workerArgument.begin(), workerArgument.end());
    for (HANDLE handle : inherited) {
        SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        command += L' ' + std::to_wstring(std::bit_cast<std::intptr_t>(handle));
    }
    SIZE_T listBytes = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &listBytes);
    std::vector<char> list(listBytes);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup, .dwFlags = STARTF_FORCEOFFFEEDBACK},
                           .lpAttributeList = std::bit_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
    requireDone(InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &listBytes));
    requireDone(UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                          inherited.data(), sizeof inherited, nullptr, nullptr));

    // Without a console, the worker gets no Ctrl+C. Only the parent is to act on that.
    PROCESS_INFORMATION started{};
    requireDone(CreateProcessW(program.data(), command.data(), nullptr, nullptr, TRUE,
                               DETACHED_PROCESS | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &startup.StartupInfo,
                               &started));
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    CloseHandle(started.hThread);
    handles_->process.reset(started.hProcess, CloseHandle);

    // Should the job be refused, the worker still ends when its pipe closes.
    handles_->job.reset(CreateJobObjectW(nullptr, nullptr), CloseHandle);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION}};
    SetInformationJobObject(handles_->job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(handles_->job.get(), started.hProcess);
}

// The wait lets the card's memory come free. It is bounded, since a process that is stuck in the kernel cannot die.
ChildProcess::~ChildProcess() {
    TerminateProcess(handles_->process.get(), 1);
    WaitForSingleObject(handles_->process.get(), 2000);
}

void ChildProcess::send(std::string_view bytes) {
    writeAll(handles_->toChild.get(), bytes);
}

std::string ChildProcess::receive() {
    DWORD count = 0;
    PeekNamedPipe(handles_->fromChild.get(), nullptr, 0, nullptr, &count, nullptr);
    std::string bytes(count, 0);
    if (count > 0)
        ReadFile(handles_->fromChild.get(), bytes.data(), count, &count, nullptr);
    bytes.resize(count);
    return bytes;
}

std::optional<ChildProcess::Exit> ChildProcess::exit() {
    if (WaitForSingleObject(handles_->process.get(), 0) != WAIT_OBJECT_0)
        return std::nullopt;
    DWORD code = 0;
    GetExitCodeProcess(handles_->process.get(), &code);
    std::array<char, 32> exception{};
    if (code >= 0x80000000)
        std::snprintf(exception.data(), exception.size(), "exception 0x%08lX", code);
    return Exit{code, exception.data()};
}

ParentProcess::ParentProcess(const char* toParent, const char* fromParent)
    : toParent_(std::atoll(toParent)), fromParent_(std::atoll(fromParent)) {
    // A dialog about the crash would keep the worker alive, and make it look hung.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS* crash) -> LONG {
        TerminateProcess(GetCurrentProcess(), crash->ExceptionRecord->ExceptionCode);
        return EXCEPTION_EXECUTE_HANDLER;
    });
}

void ParentProcess::send(std::string_view bytes) const {
    if (!writeAll(std::bit_cast<HANDLE>(toParent_), bytes))
        exitAtOnce();
}

std::string ParentProcess::receive() const {
    std::array<char, 4096> part{};
    DWORD count = 0;
    if (ReadFile(std::bit_cast<HANDLE>(fromParent_), part.data(), static_cast<DWORD>(part.size()), &count, nullptr) ==
        0)
        exitAtOnce();
    return {part.data(), count};
}

void exitAtOnce() {
    TerminateProcess(GetCurrentProcess(), 0);
    std::_Exit(0);
}

} // namespace vrs
