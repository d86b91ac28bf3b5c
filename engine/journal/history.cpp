#include "journal/history.h"

#include "system/host.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <random>

namespace vrs {

fs::path historyFolder() {
    return dataFolder() / "journals";
}

fs::path newJournalPath() {
    using namespace std::chrono;
    const auto now = system_clock::now();
    return historyFolder() /
           fmt::format("{:%Y%m%d-%H%M%S}.{:03}-{:08x}.jsonl", fmt::gmtime(system_clock::to_time_t(now)),
                       duration_cast<milliseconds>(now.time_since_epoch()).count() % 1000, std::random_device()());
}

std::vector<fs::path> journalsIn(const fs::path& folder) {
    std::error_code missing;
    std::vector<fs::path> paths{fs::directory_iterator(folder, missing), fs::directory_iterator()};
    std::erase_if(paths, [](const fs::path& path) { return path.extension() != ".jsonl"; });
    std::ranges::sort(paths);
    return paths;
}

} // namespace vrs
