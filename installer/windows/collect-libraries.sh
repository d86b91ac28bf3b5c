#!/usr/bin/env bash
# Gathers into a prefix what a cross build needs beside Qt. /usr/include itself must stay off MinGW's path.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir -p "$1/lib"
cd "$1"

"$here/../collect-headers.sh" .

# OpenCL.dll comes with the graphics driver. It is delay-loaded, so that the programs start on a PC without one.
if [[ ! lib/libOpenCL.a -nt include/CL/cl.h ]]; then
    {
        printf 'LIBRARY OpenCL.dll\nEXPORTS\n'
        grep -oP '^cl[A-Z]\w+(?=\s*\()' include/CL/cl.h | sort -u
    } >lib/OpenCL.def
    x86_64-w64-mingw32-dlltool -d lib/OpenCL.def -y lib/libOpenCL.a
fi
