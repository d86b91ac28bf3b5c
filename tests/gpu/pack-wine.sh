#!/usr/bin/env bash
# pack-wine.sh FILE.tar.xz packs Debian 12's Wine, Xvfb and xdotool small enough to carry to a GPU host that has none.
set -euo pipefail
archive=$(realpath "$1")
wine=/usr/lib/x86_64-linux-gnu/wine
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# What Wine needs to start, and what the installer and the two programs load.
programs=(cmd conhost explorer ntoskrnl plugplay rpcss rundll32 services start svchost wineboot winedevice)
libraries=(actxprxy advapi32 apisetschema apphelp authz bcrypt cfgmgr32 combase comctl32 comdlg32 compstui crypt32 d3d11
    d3d9 dnsapi dwmapi dwrite dxgi explorerframe gdi32 imm32 iphlpapi kernel32 kernelbase mpr msacm32 msimg32 msvcrt
    netapi32 newdev nsi ntdll ole32 oleacc oleaut32 opencl opengl32 pdh propsys rpcrt4 sechost setupapi shcore shell32
    shfolder shlwapi ucrtbase user32 userenv uxtheme version wevtsvc win32u wined3d winmm ws2_32 wtsapi32)
drivers=({hidclass,hidparse,mountmgr,ndis,nsiproxy,winebus,winehid,wineusb}.sys {winex11,winspool}.drv)

cp -rL --parents /usr/lib/wine /usr/share/wine /usr/share/X11/xkb /usr/bin/{Xvfb,xkbcomp,xdotool} $wine/x86_64-unix .
ln -sf wineserver64 usr/lib/wine/wineserver
for module in "${programs[@]/%/.exe}" "${libraries[@]/%/.dll}" "${drivers[@]}"; do
    original=$wine/x86_64-windows/$module
    cp --parents "$original" .
    x86_64-w64-mingw32-strip --strip-debug ".$original"
    # Stripping drops the mark by which Wine knows its own modules.
    dd if="$original" of=".$original" bs=32 skip=2 seek=2 count=1 conv=notrunc status=none
done
cp /usr/x86_64-w64-mingw32/lib/zlib1.dll .$wine/x86_64-windows

# Wine loads these by name. Without fontconfig it starts its desktop process over and over, thousands of times.
by_name=(/usr/lib/x86_64-linux-gnu/lib{fontconfig.so.1,Xrender.so.1,Xi.so.6})
mkdir libs fonts
cp -L "${by_name[@]}" libs
ldd usr/bin/* .$wine/x86_64-unix/{ntdll,win32u,winex11}.so "${by_name[@]}" | awk '$3 ~ /^\// {print $3}' |
    grep -vE '/(lib(c|m|stdc\+\+|gcc_s)\.so|wine/)' | sort -u | xargs cp -Lt libs
cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf fonts
tar c . | xz -T0 -3 >"$archive"
