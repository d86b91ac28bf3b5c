#!/usr/bin/env bash
# package.sh STAGE VERSION OUTPUT makes the installer, the MSI and the zip.
# With VRAMSCOPE_SIGN_PFX and VRAMSCOPE_SIGN_PASSWORD set it signs them; VRAMSCOPE_SIGN_TIMESTAMP_URL is optional.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
version=$2
mkdir -p "$3"
output=$(realpath "$3")
name=VRAMscope-$version-x64
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

sign() {
    [[ -n ${VRAMSCOPE_SIGN_PFX:-} ]] || return 0
    local file
    printf '%s' "${VRAMSCOPE_SIGN_PASSWORD:-}" >"$work/password"
    for file; do
        osslsigncode sign -pkcs12 "$VRAMSCOPE_SIGN_PFX" -readpass "$work/password" -h sha256 -n VRAMscope \
            ${VRAMSCOPE_SIGN_TIMESTAMP_URL:+-ts "$VRAMSCOPE_SIGN_TIMESTAMP_URL"} -in "$file" -out "$work/signed"
        mv "$work/signed" "$file"
    done
}

cp -r "$1" "$work/VRAMscope"
sign "$work"/VRAMscope/*.exe
rm -f "$output"/VRAMscope-*
(cd "$work" && zip -qr9 "$output/$name-portable.zip" VRAMscope)

# The uninstaller names each file, so that it never takes one that the user put there.
(cd "$work/VRAMscope" && find . -depth -mindepth 1 \( -type d -printf 'RMDir' -o -printf 'Delete' \) -printf " \"\$INSTDIR/%P\"\n") |
    tr / "\\\\" >"$work/remove.nsh"
makensis -V2 -WX "-DVERSION=$version" "-DSTAGE=$work/VRAMscope" "-DREMOVE=$work/remove.nsh" \
    "-DOUTPUT=$output/$name-setup.exe" "$here/setup.nsi"

echo 'Windows Installer manages this folder. Remove VRAMscope through Apps & Features.' >"$work/VRAMscope/managed.txt"
cp "$here/../../resources/vramscope.ico" "$here/product.wxs" "$work"
(
    cd "$work"
    find VRAMscope -type f | sort | wixl-heat --prefix VRAMscope/ --directory-ref ProgramFolder --component-group Files \
        --var var.Stage --win64 >files.wxs
    wixl -a x64 -D "Version=$version" -D Stage=VRAMscope -D Win64=yes -o "$output/$name.msi" product.wxs files.wxs
)

sign "$output/$name-setup.exe" "$output/$name.msi"
cd "$output"
sha256sum -- [Vv]* >SHA256SUMS
