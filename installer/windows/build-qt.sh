#!/usr/bin/env bash
# Builds a trimmed Qt and QCustomPlot for Windows x64 from Debian's sources and prints their prefix.
# The prefix is cached under a hash of this recipe, so any edit here costs a whole rebuild.
set -euo pipefail

recipe=$(realpath "$0")
toolchain=$(dirname "$recipe")/mingw-x64.cmake
cache=${VRAMSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/vramscope}

# Debian strips the third-party code of sql and tabletevent. Qt does not link without direct2d, so it stays on.
unused_features=(
    network sql xml dbus concurrent testlib opengl opengl_dynamic dynamicgl vulkan tabletevent freetype jpeg gif
    direct2d1_1 tuiotouch pkg_config icu zstd system_zlib system_png system_pcre2 system_harfbuzz
    system_doubleconversion system_libb2 system_textmarkdownreader mimetype_database jalalicalendar
    islamiccivilcalendar hijricalendar textmarkdownwriter textodfwriter movie graphicsview graphicseffect mdiarea wizard
    lcdnumber dial fontcombobox fontdialog colordialog columnview undoview
    datawidgetmapper keysequenceedit printpreviewdialog printpreviewwidget androiddeployqt
)

recipe_key() {
    {
        cat "$recipe" "$toolchain"
        dpkg-query -W -f '${source:Upstream-Version}\n' qt6-base-dev libqcustomplot-dev
        x86_64-w64-mingw32-g++-posix -dumpfullversion
    } | sha256sum | cut -c1-16
}

# A private copy of the system's sources as deb-src leaves apt's own set-up alone.
fetch_sources() {
    mkdir -p apt/sources apt/lists/partial
    local file
    for file in /etc/apt/sources.list /etc/apt/sources.list.d/{debian,ubuntu}.sources; do
        [[ -f $file ]] || continue
        sed -E 's/^Types:.*/Types: deb-src/; s/^deb /deb-src /' "$file" >"apt/sources/$(basename "$file")"
    done
    local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$PWD/apt/sources"
        -o "Dir::State::Lists=$PWD/apt/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=
        -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update
    "${apt[@]}" source qt6-base qcustomplot
}

build_qt() {
    local features=("${unused_features[@]/#/-DFEATURE_}")
    cmake -S qt6-base-*/ -B qt -G Ninja --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DFEATURE_optimize_size=ON -DBUILD_SHARED_LIBS=ON \
        -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DQT_BUILD_EXAMPLES=OFF -DQT_BUILD_TESTS=OFF -DINPUT_opengl=no \
        "${features[@]/%/=OFF}"
    cmake --build qt --parallel "$(nproc)"
    cmake --install qt --strip
}

# Installed under the package name that Debian gives its Qt 6 build.
build_qcustomplot() {
    local source=(qcustomplot-*/)
    cat >"${source[0]}/CMakeLists.txt" <<'CMAKE'
cmake_minimum_required(VERSION 3.21)
project(QCustomPlotQt6 CXX)
find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
add_library(QCustomPlotQt6 STATIC qcustomplot.cpp qcustomplot.h)
set_target_properties(QCustomPlotQt6 PROPERTIES AUTOMOC ON PUBLIC_HEADER qcustomplot.h)
target_link_libraries(QCustomPlotQt6 PUBLIC Qt6::Widgets Qt6::PrintSupport)
install(TARGETS QCustomPlotQt6 EXPORT QCustomPlotQt6Config INCLUDES DESTINATION include)
install(EXPORT QCustomPlotQt6Config NAMESPACE QCustomPlotQt6:: DESTINATION lib/cmake/QCustomPlotQt6)
CMAKE
    cmake -S "${source[0]}" -B plot -G Ninja --toolchain "$toolchain" -DCMAKE_BUILD_TYPE=MinSizeRel \
        -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_INSTALL_PREFIX="$prefix"
    cmake --build plot --target install
}

prefix=$cache/qt-windows-$(recipe_key)
if [[ ! -e $prefix/complete ]]; then
    echo "Building Qt for Windows into $prefix. This is needed once; the log is $prefix.log." >&2
    work=$prefix.work
    mkdir -p "$work"
    cd "$work"
    trap 'tail -n 40 "$prefix.log" >&2' EXIT
    {
        [[ -e fetched ]] || { fetch_sources; touch fetched; }
        build_qt
        build_qcustomplot
    } >"$prefix.log" 2>&1
    trap - EXIT
    touch "$prefix/complete"
    cd /
    rm -rf "$work"
fi
echo "$prefix"
