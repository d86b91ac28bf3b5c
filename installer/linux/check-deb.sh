#!/usr/bin/env bash
# Unpacks the package outside the checkout and runs the main job from there.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
dpkg-deb --extract "$1" "$scratch"
cd "$scratch/usr"
ls bin/vramscope share/applications/vramscope.desktop share/icons/hicolor/scalable/apps/vramscope.svg \
    share/man/man1/vramscope-cli.1 >/dev/null
XDG_DATA_HOME=$scratch/data bin/vramscope-cli --preset quick 2 1 --html report.html | tail -n 1
grep -q 'Partial pass' report.html
echo "Made $1"
