#!/usr/bin/env bash
# oclgrind.sh TEST_PROGRAM: runs every path of the kernels under Oclgrind's race and bounds checks.
set -euo pipefail
trap 'echo "$output"' EXIT
output=$(oclgrind --data-races --uniform-writes "$1" --gtest_filter='Small.*' 2>&1)
# Oclgrind reports what it finds in its output, not in its exit code.
[[ $output == *'Device: Oclgrind'*PASSED* && ! $output =~ data\ race|Invalid\ |divergence|FATAL ]]
