#include "system/host.h"

#include <algorithm>
#include <optional>
#include <sstream>

namespace vrs {
namespace {

std::optional<std::uint64_t> numberAfter(const std::string& text, const std::string& label) {
    const auto at = ("\n" + text).find("\n" + label);
    std::uint64_t number = 0;
    if (at == std::string::npos || !(std::istringstream(text.substr(at + label.size())) >> number))
        return std::nullopt;
    return number;
}

struct CgroupVersion {
    const char* marker;
    const char* mount;
    const char* limit;
    const char* usage;
    const char* reclaimable;
};

// A limit on any ancestor binds too.
std::uint64_t withinCgroups(std::uint64_t bytes, const fs::path& root, const CgroupVersion& version) {
    const auto groups = readSmallFile(root / "proc/self/cgroup");
    const auto at = groups.find(version.marker);
    if (at == std::string::npos)
        return bytes;
    const auto begin = at + std::string_view(version.marker).size();
    for (auto group = pathOf(groups.substr(begin, groups.find('\n', begin) - begin));; group = group.parent_path()) {
        const auto folder = root / version.mount / group;
        if (const auto limit = numberAfter(readSmallFile(folder / version.limit), "")) {
            const auto used = numberAfter(readSmallFile(folder / version.usage), "").value_or(0);
            const auto cached = numberAfter(readSmallFile(folder / "memory.stat"), version.reclaimable).value_or(0);
            bytes = std::min(bytes, *limit - std::min(*limit, used - std::min(used, cached)));
        }
        if (!group.has_relative_path())
            return bytes;
    }
}

} // namespace

std::uint64_t availableHostBytesUnder(const fs::path& root) {
    auto bytes = numberAfter(readSmallFile(root / "proc/meminfo"), "MemAvailable:").value_or(0) * 1024;
    bytes = withinCgroups(bytes, root, {"0::/", "sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "});
    return withinCgroups(bytes, root,
                         {":memory:/", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
                          "total_inactive_file "});
}

} // namespace vrs
