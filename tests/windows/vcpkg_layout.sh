#!/usr/bin/env bash
# vcpkg_layout.sh FOLDER builds and runs the console program against libraries as vcpkg lays them out: CMake packages
# in share/NAME, and a CLI11 whose functions are in a library and not in its headers.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
prefix=$1/installed
rm -rf "$prefix"
"$source/installer/collect-headers.sh" "$prefix"
cd "$prefix"
mkdir lib share/cli11
rm -r share/cmake/CLI11

# Debian 12's CLI11 cannot be precompiled, so one function that every user of it needs is moved to the library.
echo 'int precompiledCli11() { return 0; }' | g++ -x c++ -c - -o lib/cli11.o
ar rcs lib/libCLI11.a lib/cli11.o
printf 'int precompiledCli11();\ninline const int usesCli11 = precompiledCli11();\n' >>include/CLI/CLI.hpp
cat >share/cli11/CLI11Config.cmake <<CMAKE
add_library(CLI11::CLI11 STATIC IMPORTED)
set_target_properties(CLI11::CLI11 PROPERTIES IMPORTED_LOCATION "$prefix/lib/libCLI11.a"
                      INTERFACE_INCLUDE_DIRECTORIES "$prefix/include")
CMAKE

cmake -S "$source" -B "$1" -G Ninja -DVRAMSCOPE_GUI=OFF -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_BUILD_TYPE=None
cmake --build "$1" --target vramscope-cli
nm "$1/bin/vramscope-cli" | grep precompiledCli11
"$1/bin/vramscope-cli" --version
