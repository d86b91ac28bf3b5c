#!/usr/bin/env bash
# try-kit.sh ROOT KIT starts the kit's Wine in a bare system with no GPU. A Wine that lacks a library can start
# processes without end, so it runs as a user with a limit on them, and all of them end with this script.
set -euo pipefail
rm -rf "$1"/tmp/{kit,vramscope-wine,.X*}
cp -r "$2" "$1/tmp/kit"
ln -sf /tmp/vramscope-wine/usr/bin/xkbcomp "$1/usr/bin"
ln -sfn /tmp/vramscope-wine/usr/share/wine "$1/usr/share/wine"
cat >"$1/tmp/try.sh" <<'TRY'
set -euo pipefail
source /tmp/kit/start-wine.sh
wine "$installed/vramscope-cli.exe" --version
wine "$installed/vramscope.exe" &
timeout 60 xdotool search --sync --onlyvisible --class vramscope.exe
TRY
timeout 180 unshare --mount --pid --fork --kill-child --mount-proc="$1/proc" prlimit --nproc=300 \
    chroot --userspec=nobody:nogroup "$1" env -i HOME=/tmp PATH=/usr/bin bash /tmp/try.sh
