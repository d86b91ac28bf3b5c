#include "system/files.h"

#include <fstream>
#include <random>
#include <sstream>

namespace vrs {
namespace {

// Root could write it all the same, but its owner has asked that nobody does.
bool isReadOnly(const fs::path& path) {
    std::error_code ignored;
    const auto status = fs::status(path, ignored);
    return fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

fs::path resolved(const fs::path& path) {
    std::error_code error;
    auto target = fullPath(path, error);
    if (error)
        throw FileError(path, error);
    if (fs::is_directory(target, error) || !target.has_filename())
        throw FileError(path, "It is a folder");
    if (isReadOnly(target))
        throw FileError(path, "It is read-only");
    return target;
}

void writeThroughNeighbour(const fs::path& path, std::string_view content, bool replace) {
    const auto target = resolved(path);
    const auto neighbour = target.parent_path() / (".vramscope-" + std::to_string(std::random_device()()) + ".tmp");
    std::error_code error;
    try {
        AppendFile file(neighbour);
        file.write(content);
        file.sync();
    } catch (const FileError& failure) {
        fs::remove(neighbour, error);
        throw FileError(path, failure.reason);
    }
    std::error_code ignored;
    if (const auto old = fs::status(target, ignored); fs::exists(old))
        fs::permissions(neighbour, old.permissions(), ignored);
    if (replace)
        fs::rename(neighbour, target, error);
    fs::remove(neighbour, ignored);
    if (error)
        throw FileError(path, error);
    syncFolder(target.parent_path());
}

} // namespace

FileError::FileError(const fs::path& path, const std::string& cause)
    : std::runtime_error(textOf(path) + ": " + cause), file(textOf(path)), reason(cause) {}

fs::path pathOf(std::string_view utf8) {
#ifdef _WIN32
    return std::u8string(utf8.begin(), utf8.end());
#else
    return utf8;
#endif
}

std::string textOf(const fs::path& path) {
    const auto text = path.u8string();
    return {text.begin(), text.end()};
}

bool isStream(const fs::path& path) {
    std::error_code ignored;
    const auto name = textOf(path);
    return fs::is_other(path, ignored) || name.starts_with("/dev/std") || name.starts_with("/dev/fd/");
}

std::string readSmallFile(const fs::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

void writeAtomically(const fs::path& path, std::string_view content) {
    if (isStream(path))
        AppendFile(path).write(content);
    else
        writeThroughNeighbour(path, content, true);
}

void discardFile(const fs::path& path) {
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored) || isReadOnly(path))
        return;
    fs::resize_file(path, 0, ignored);
    fs::remove(path, ignored);
}

void requireWritable(const fs::path& path) {
    if (!isStream(path))
        writeThroughNeighbour(path, "probe", false);
}

std::unique_ptr<AppendFile> awaitLock(const fs::path& file, double patienceSeconds,
                                      const std::function<void(double)>& sleep) {
    constexpr double pauseSeconds = 0.02;
    for (int pauses = 0; pauses * pauseSeconds < patienceSeconds; ++pauses) {
        try {
            return std::make_unique<AppendFile>(file);
        } catch (const FileRefused&) {
            sleep(pauseSeconds);
        } catch (const FileError&) {
            break;
        }
    }
    return nullptr;
}

} // namespace vrs
