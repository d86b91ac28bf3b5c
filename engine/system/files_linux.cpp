#include "system/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace vrs {
namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace

AppendFile::AppendFile(fs::path path)
    : path_(std::move(path)), handle_(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
    if (handle_ < 0)
        throw FileError(path_, lastError());
    // A reader holds the lock for a moment to see whether there is a writer. A file system without locks is no error.
    std::error_code ignored;
    for (int attempt = 0; fs::is_regular_file(path_, ignored) &&
                          flock(static_cast<int>(handle_), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         ++attempt) {
        if (attempt == 5) {
            close(static_cast<int>(handle_));
            throw FileRefused(path_, "Another run is writing this file.");
        }
        usleep(5000);
    }
}

AppendFile::~AppendFile() {
    close(static_cast<int>(handle_));
}

void AppendFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(static_cast<int>(handle_), bytes.data(), bytes.size());
        if (written >= 0)
            bytes.remove_prefix(static_cast<std::size_t>(written));
        else if (errno != EINTR)
            throw FileError(path_, lastError());
    }
}

void AppendFile::sync() {
    if (fsync(static_cast<int>(handle_)) != 0 && errno != EINVAL)
        throw FileError(path_, lastError());
}

void AppendFile::clear() {
    if (ftruncate(static_cast<int>(handle_), 0) != 0 && errno != EINVAL)
        throw FileError(path_, lastError());
}

bool AppendFile::isHeld(const fs::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    const bool held = flock(file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(file);
    return held;
}

fs::path fullPath(const fs::path& path, std::error_code& error) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
}

void syncFolder(const fs::path& folder) {
    const int handle = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (handle >= 0) {
        fsync(handle);
        close(handle);
    }
}

} // namespace vrs
