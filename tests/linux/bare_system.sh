#!/usr/bin/env bash
# bare_system.sh ROOT DIST tries both archives in a Debian 13 that has only an X server and a font. It needs root.
set -euo pipefail
trap 'echo "FAILED at line $LINENO"; cat "$1/tmp/out"' ERR
folder='/tmp/any földer'
rm -rf "$1$folder"
mkdir "$1$folder"
tar -C "$1$folder" --strip-components 1 -xf "$2"/VRAMscope-*-linux-*.tar.gz
tar -C "$1$folder" -xf "$2"/vramscope-cli-*.tar.gz --transform 's/vramscope-cli$/for-clusters/'

# The X server never tells process 1 that it is ready, so `timeout` takes that place.
inside() {
    unshare --mount --pid --fork --mount-proc="$1/proc" chroot "$1" env HOME=/tmp LANG=C.UTF-8 \
        timeout 120 "${@:2}" >"$1/tmp/out" 2>&1
}

for program in vramscope-cli for-clusters; do
    inside "$1" "$folder/$program" || [[ $? == 2 ]]
    grep -q 'Install the OpenCL loader too: the package ocl-icd-libopencl1' "$1/tmp/out"
done
inside "$1" xvfb-run -a sh -c "'$folder/vramscope' & timeout 60 xdotool search --sync --name '^No graphics driver'"
echo "Both archives start on a bare Debian 13, and say what to install."
