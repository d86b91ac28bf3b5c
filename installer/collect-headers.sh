#!/usr/bin/env bash
# Copies the header-only libraries, with their CMake packages, into a prefix for a compiler that must not see /usr.
set -euo pipefail
mkdir -p "$1"/{include,share/cmake/fmt}
cd "$1"
cp -rpuL /usr/include/{CL,CLI,fmt,kainjow,nlohmann} include
cp -rpuL /usr/share/cmake/{CLI11,nlohmann_json,OpenCLHeaders,OpenCLHeadersCpp} share/cmake

# Debian's package for fmt insists on its Linux library, which is not needed.
cat >share/cmake/fmt/fmt-config.cmake <<'CMAKE'
add_library(fmt::fmt-header-only INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)
target_include_directories(fmt::fmt-header-only INTERFACE ${CMAKE_CURRENT_LIST_DIR}/../../../include)
CMAKE
