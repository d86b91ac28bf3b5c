# shellcheck shell=bash
# Sourced by each suite, which gets the build folder and the name of one test.
set -euo pipefail
build=$1
cli=$build/bin/vramscope-cli
scratch=$(mktemp -d -t 'vramscope é XXXXXX')
trap 'jobs -p | xargs -r kill -9 2>/dev/null || true; rm -rf "$scratch"' EXIT
cd "$scratch"
ulimit -c 0
# Whatever a test does to XDG_DATA_HOME, it cannot reach the user's own journals.
export POCL_CACHE_DIR=${POCL_CACHE_DIR:-$build/kernel-cache} HOME=$scratch
export XDG_DATA_HOME=$scratch/data OPENCL_LAYERS=$build/tests/console/libmisbehaving-driver.so
export LD_PRELOAD=$OPENCL_LAYERS

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*"
    tail -n 30 out
    exit 1
}

# expect EXIT_CODE ARGUMENTS...: all that the program prints goes to ./out.
expect() {
    local wanted=$1 got=0
    shift
    "$cli" "$@" >out 2>&1 || got=$?
    [[ $got == "$wanted" ]] || fail "exit $got, not $wanted, from: $*"
    [[ $got == [05] ]] || ! grep -q '^Final error count: 0' out || fail "it reads as zero errors"
}

# A short run over two buffers, with its result in ./result.json. With mebibytes=8, both are as large as they can be.
expect_run() {
    expect "$1" --tests hashed,own-address,modulo,repeated-reads --json result.json "${@:2}" "${mebibytes:-3}" 1
}

said() {
    grep -qF -- "$1" out || fail "it did not say: $1"
}

# holds FILE GREP_ARGUMENTS...
holds() {
    grep -q "${@:2}" "$1" || fail "$1 does not match: ${*:2}. It begins: $(head -c 2000 "$1")"
}

same() {
    local differences
    differences=$(diff -r "$1" "$2") || fail "$1 and $2 differ: ${differences:0:2000}"
}

result() {
    jq -e ".runs[${2:-0}] | $1" result.json >/dev/null ||
        fail "not true of the result: $1. It is: $(jq -c ".runs[${2:-0}] | del(.tests, .bits_0_read_as_1, .bits_1_read_as_0) | .errors |= .[:3]" result.json)"
}

wait_for() {
    for _ in {1..1200}; do
        grep -qs "$1" "$2" && return
        sleep 0.05
    done
    fail "'$1' never appeared in $2"
}

expect_exit_of() {
    local got=0
    wait "$2" || got=$?
    [[ $got == "$1" ]] || fail "exit $got, not $1"
}
