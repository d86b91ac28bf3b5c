#!/usr/bin/env bash
# stage.sh BUILD QT_PREFIX STAGE lays out exactly the files that get installed.
set -euo pipefail
qt=$2
stage=$3
source=$(realpath "$(dirname "$0")/../..")
rm -rf "$stage"
mkdir -p "$stage/platforms" "$stage/licences"

cp "$1"/bin/vramscope{,-cli}.exe "$qt"/bin/Qt6{Core,Gui,Widgets,PrintSupport}.dll "$stage"
cp "$qt/plugins/platforms/qwindows.dll" "$stage/platforms"
for runtime in libstdc++-6 libgcc_s_seh-1 libwinpthread-1; do
    cp "$(x86_64-w64-mingw32-g++-posix -print-file-name=$runtime.dll)" "$stage"
done
find "$stage" -type f -exec x86_64-w64-mingw32-strip {} +

cp "$source/LICENSE" "$stage/licences/VRAMscope.txt"
for licence in GPL-3 LGPL-3 Apache-2.0; do
    cp "/usr/share/common-licenses/$licence" "$stage/licences/$licence.txt"
done
for part in Qt:qt6-base-dev QCustomPlot:libqcustomplot-dev CLI11:libcli11-dev fmt:libfmt-dev \
    nlohmann-json:nlohmann-json3-dev Mustache:libkainjow-mustache-dev OpenCL-headers:opencl-clhpp-headers \
    GCC-runtime:gcc-mingw-w64-base MinGW-w64:mingw-w64-common; do
    cp "/usr/share/doc/${part#*:}/copyright" "$stage/licences/${part%:*}.txt"
done
