#!/usr/bin/env bash
# Installs a build elsewhere, runs the program there, and builds the example against that package alone.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

cmake --install "$1" --prefix "$scratch/prefix"
prefix/bin/vramscope-cli --preset quick 2 1 --html report.html
grep -q 'Partial pass' report.html || { echo "The installed program's report has no pass." && exit 1; }

cp -r "$2/docs/example" example
cmake -S example -B example/build -G Ninja -DCMAKE_PREFIX_PATH="$scratch/prefix"
cmake --build example/build
example/build/check-gpu 2M | grep 'Partial pass'
