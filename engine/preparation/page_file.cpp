#include "preparation/page_file.h"

#include "base/quantities.h"

namespace vrs {

void growPageFile(std::uint64_t wantedBytes, const CommitAccount& account) {
    constexpr auto pieceBytes = 64 * MiB;
    // Under a tenth of the limit of even a PC with 8 GB, so that Windows has begun to grow the file by then.
    constexpr auto leastLeftBytes = 640 * MiB;
    constexpr double patienceSeconds = 4;
    constexpr double pauseSeconds = 0.05;
    std::uint64_t taken = 0;
    for (double waited = 0; waited < patienceSeconds;) {
        const auto available = account.availableBytes();
        if (taken + available >= wantedBytes + commitReserveBytes)
            return;
        if (available >= leastLeftBytes + pieceBytes && account.take(pieceBytes)) {
            taken += pieceBytes;
            waited = 0;
        } else {
            account.sleep(pauseSeconds);
            waited += pauseSeconds;
        }
    }
}

} // namespace vrs
