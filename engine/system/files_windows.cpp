#include "system/files.h"

#include <bit>

#include <windows.h>

namespace vrs {
namespace {

std::error_code lastError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

} // namespace

AppendFile::AppendFile(fs::path path)
    : path_(std::move(path)),
      handle_(std::bit_cast<std::intptr_t>(CreateFileW(path_.c_str(), GENERIC_WRITE, FILE_SHARE_READ, nullptr,
                                                       OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr))) {
    if (handle_ == -1 && GetLastError() == ERROR_SHARING_VIOLATION)
        throw FileRefused(path_, "Another run is writing this file.");
    if (handle_ == -1)
        throw FileError(path_, lastError());
    SetFilePointerEx(std::bit_cast<HANDLE>(handle_), {}, nullptr, FILE_END);
}

AppendFile::~AppendFile() {
    CloseHandle(std::bit_cast<HANDLE>(handle_));
}

void AppendFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        DWORD written = 0;
        const auto part = bytes.substr(0, 1U << 30);
        if (WriteFile(std::bit_cast<HANDLE>(handle_), part.data(), static_cast<DWORD>(part.size()), &written,
                      nullptr) == 0)
            throw FileError(path_, lastError());
        bytes.remove_prefix(written);
    }
}

void AppendFile::sync() {
    if (FlushFileBuffers(std::bit_cast<HANDLE>(handle_)) == 0 && GetLastError() != ERROR_INVALID_FUNCTION)
        throw FileError(path_, lastError());
}

void AppendFile::clear() {
    auto* const file = std::bit_cast<HANDLE>(handle_);
    if (GetFileType(file) == FILE_TYPE_DISK &&
        (SetFilePointerEx(file, {}, nullptr, FILE_BEGIN) == 0 || SetEndOfFile(file) == 0))
        throw FileError(path_, lastError());
}

// An open that shares no writing fails only while a writer has the file.
bool AppendFile::isHeld(const fs::path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, OPEN_EXISTING,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
    if (std::bit_cast<std::intptr_t>(file) == -1)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

// NTFS journals its folders.
void syncFolder(const fs::path& /*folder*/) {}

// MinGW's fs::absolute takes a network path for one on the current drive.
fs::path fullPath(const fs::path& path, std::error_code& error) {
    constexpr DWORD longestPath = 32768;
    std::wstring full(longestPath, L'\0');
    full.resize(GetFullPathNameW(path.c_str(), longestPath, full.data(), nullptr));
    error = full.empty() ? lastError() : std::error_code();
    return full;
}

} // namespace vrs
