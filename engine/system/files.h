#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace vrs {

namespace fs = std::filesystem;

struct FileError : std::runtime_error {
    FileError(const fs::path& path, const std::string& cause);
    FileError(const fs::path& path, std::error_code cause) : FileError(path, cause.message()) {}
    /// The two halves of what().
    std::string file;
    std::string reason;
};

/// The file is in use, or holds something that would be lost.
struct FileRefused : FileError {
    using FileError::FileError;
};

/// A file that this process appends to, and alone holds until it closes it or dies.
class AppendFile {
public:
    /// Throws FileRefused if another writer holds it.
    explicit AppendFile(fs::path path);
    ~AppendFile();
    AppendFile(const AppendFile&) = delete;
    AppendFile& operator=(const AppendFile&) = delete;

    /// Unbuffered: once this returns, the bytes outlive the process.
    void write(std::string_view bytes);
    /// Once this returns, they outlive a power cut.
    void sync();
    void clear();
    static bool isHeld(const fs::path& path);

private:
    fs::path path_;
    std::intptr_t handle_;
};

/// Makes a new or renamed entry of this folder outlive a power cut, where the system needs that.
void syncFolder(const fs::path& folder);

/// The one name of a file that need not exist yet.
fs::path fullPath(const fs::path& path, std::error_code& error);

fs::path pathOf(std::string_view utf8);
std::string textOf(const fs::path& path);

/// A pipe, or a device such as /dev/stdout. Replacing it would not write to what it stands for.
bool isStream(const fs::path& path);

/// Empty if the file cannot be read.
std::string readSmallFile(const fs::path& path);
/// The old file stays as it was unless the whole new one reaches the disk.
void writeAtomically(const fs::path& path, std::string_view content);
/// Deletes the file, or empties it if its folder cannot be changed. A read-only file is left alone.
void discardFile(const fs::path& path);
/// Throws now what writeAtomically would throw later, and changes nothing.
void requireWritable(const fs::path& path);

/// Holds `file` for as long as the result lives. Null if it cannot be had in time, or at all, as when it is another
/// user's.
std::unique_ptr<AppendFile> awaitLock(const fs::path& file, double patienceSeconds,
                                      const std::function<void(double)>& sleep);

} // namespace vrs
