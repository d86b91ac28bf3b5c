#!/usr/bin/env bash
# terminated.sh BUILD: the real window, told to end during a run, leaves an Incomplete run and no worker.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/../console/harness.sh"

mkdir -p data/vramscope
printf '[General]\nsize=1M\n' >data/vramscope/settings.ini
"$build/bin/vramscope" >out 2>&1 &
window=$!
until grep -qs hashed data/vramscope/journals/*; do
    [[ -d data/vramscope/journals ]] || xdotool search --sync --onlyvisible --name '^VRAMscope$' windowfocus --sync key alt+s
    sleep 0.5
done
kill -TERM $window
expect_exit_of 0 $window
expect 3 report data/vramscope/journals
