#!/usr/bin/env bash
# Real 32-bit inputs must stop the configuration with advice, and the Windows-only sources must pass clang-tidy.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
libraries=$1/libraries
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

configure() {
    rm -rf build
    cmake -S "$source" -B build -G Ninja -DVRAMSCOPE_GUI=OFF -DCMAKE_FIND_ROOT_PATH="$libraries" "$@" >log 2>&1
}

expect_refusal() {
    if configure "${@:2}" || [[ $(grep -c 'CMake Error' log) != 1 ]] || ! tr -s ' \n' ' ' <log | grep -q "$1"; then
        cat log
        echo "FAILED: expected one error that says '$1'"
        exit 1
    fi
}

x64=(--toolchain "$source/installer/windows/mingw-x64.cmake")
mkdir -p sdk/lib/x64
i686-w64-mingw32-dlltool -d "$libraries/lib/OpenCL.def" -l sdk/lib/x64/libOpenCL.a
expect_refusal 'needs a 64-bit compiler' -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=i686-w64-mingw32-g++-posix
expect_refusal 'probably a 32-bit one' "${x64[@]}" -DOpenCL_LIBRARY="$scratch/sdk/lib/x64/libOpenCL.a"
CUDA_PATH=$scratch/sdk configure "${x64[@]}" -DCMAKE_FIND_ROOT_PATH="$scratch;$libraries"

gcc=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")
find "$source/engine" -name '*_windows.cpp' -print0 | xargs -0 -n 1 -P "$(nproc)" clang-tidy --quiet -p build \
    --extra-arg={--target=x86_64-w64-mingw32,"-isystem$gcc/include/c++"{,/x86_64-w64-mingw32}}
echo "The toolchain checks passed."
