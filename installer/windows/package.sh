#!/usr/bin/env bash
# package.sh STAGE VERSION OUTPUT makes the installer, the MSI and the zip.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
version=$2
mkdir -p "$3"
output=$(realpath "$3")
name=VRAMscope-$version-x64
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -r "$1" "$work/VRAMscope"
find "$work/VRAMscope" \( -name '*.exe' -o -name '*.dll' \) -print0 | xargs -0 "$here/sign.sh"
rm -f "$output"/VRAMscope-*
(cd "$work" && zip -qr9 "$output/$name-portable.zip" VRAMscope)

# The uninstaller names each file, so that it never takes one that the user put there.
(cd "$work/VRAMscope" && find . -depth -mindepth 1 \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf " \"\$INSTDIR/%P\"\n") |
    tr / "\\\\" >"$work/remove.nsh"
makensis -V2 -WX "-DVERSION=$version" "-DSTAGE=$work/VRAMscope" "-DREMOVE=$work/remove.nsh" \
    "-DSIGN=$here/sign.sh" "-DOUTPUT=$output/$name-setup.exe" "$here/setup.nsi"

echo 'Windows Installer manages this folder. Remove VRAMscope through Apps & Features.' >"$work/VRAMscope/managed.txt"
cp "$here/../../resources/vramscope.ico" "$here/product.wxs" "$work"
(
    cd "$work"
    find VRAMscope -type f | sort | wixl-heat --prefix VRAMscope/ --directory-ref ProgramFolder --component-group Files \
        --var var.Stage --win64 >files.wxs
    wixl -a x64 -D "Version=$version" -D Stage=VRAMscope -D Win64=yes -o "$output/$name.msi" product.wxs files.wxs
)

"$here/sign.sh" "$output/$name-setup.exe" "$output/$name.msi"
cd "$output"
sha256sum -- [Vv]* >SHA256SUMS
