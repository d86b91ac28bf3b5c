#!/usr/bin/env bash
# windows-on-gpu.sh [OPTION...] runs the Windows build on this host's GPU, under Wine, beside the Linux build. The card
# needs 8 GiB free. The options, such as -g, go to both programs.
set -euo pipefail
# shellcheck source=tests/gpu/start-wine.sh
source "$(dirname "$0")/start-wine.sh"
cd "$packed"
export XDG_DATA_HOME=$packed/data
failed=0

# run NAME COMMAND... requires a pass with no warning, and leaves the traffic in $traffic, in bytes a second.
run() {
    local status=0
    "${@:2}" --strict --quiet --csv result.csv >run.log 2>&1 || status=$?
    traffic=$(awk -F, '$2 == "hashed" && $1 > 1 { moved += $6; seconds += $7 } END { printf "%.0f", moved / (seconds + 1e-9) }' result.csv)
    printf '%-22s exit %s, %s GB/s\n' "$1" $status $((traffic / 1000000000))
    ((status == 0)) || { cat run.log && failed=1; }
}

# Each size ends in other buffers, down to 1 MiB, whose timing a coarse timer would spoil.
for mebibytes in 7168 7169 7176 7184 7200 7232 7296 7424 7680 8191; do
    run "Windows, $mebibytes MiB" wine "$installed/vramscope-cli.exe" "$@" --tests hashed $mebibytes 3
done
run 'Linux, all memory' "$kit/vramscope-cli" "$@" --tests hashed --duration 8
of_linux=$traffic
run 'Windows, all memory' wine "$installed/vramscope-cli.exe" "$@" --tests hashed --duration 8
echo "The Windows build has $((traffic * 1000 / of_linux)) thousandths of Linux's traffic."
((failed == 0 && traffic * 100 >= of_linux * 97))
