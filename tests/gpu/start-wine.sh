# shellcheck shell=bash
# Sourced on a GPU host: starts the packed Wine and a screen, and installs the Windows build into $installed.
# It adds two links under /usr, so the first use needs root. The screen is the file $packed/Xvfb_screen0, in XWD format.
kit=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
packed=${TMPDIR:-/tmp}/vramscope-wine
mkdir -p "$packed"
tar xf "$kit/wine.tar.xz" -C "$packed"
echo "<fontconfig><dir>$packed/fonts</dir><cachedir>$packed/cache</cachedir></fontconfig>" >"$packed/fonts.conf"
[[ -L /usr/bin/xkbcomp || -e /usr/bin/xkbcomp ]] || ln -s "$packed/usr/bin/xkbcomp" /usr/bin
[[ -L /usr/share/wine || -e /usr/share/wine ]] || ln -s "$packed/usr/share/wine" /usr/share

export WINEPREFIX=$packed/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d'
export WINELOADER=$packed/usr/lib/wine/wine64 WINESERVER=$packed/usr/lib/wine/wineserver64
export PATH=$PATH:$packed/usr/bin LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$packed/libs
export FONTCONFIG_FILE=$packed/fonts.conf DISPLAY=:7 LC_ALL=C.UTF-8
wine() {
    "$WINELOADER" "$@"
}

Xvfb $DISPLAY -screen 0 1366x768x24 -fbdir "$packed" -xkbdir "$packed/usr/share/X11/xkb" -extension GLX &>"$packed/x.log" &
trap '"$WINESERVER" -k || true; kill '$! EXIT
sleep 2
# The first start ends in an error, since zlib is not in the prefix yet. One that does not end is starting processes.
timeout 40 "$WINELOADER" wineboot -i &>"$packed/boot.log" || (($? != 124)) || { echo 'Wine did not start.' && exit 1; }
cp "$packed/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll" "$WINEPREFIX/drive_c/windows/system32"
wine wineboot -u &>>"$packed/boot.log"
wine "$kit/setup.exe" /S '/D=C:\VRAMscope'
installed=$WINEPREFIX/drive_c/VRAMscope
[[ -e $installed/vramscope-cli.exe ]]
