#!/usr/bin/env bash
# A driver that crashes, exits or hangs costs only its own card.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

test_a_crash_keeps_the_errors_and_the_test_that_was_running() {
    BAD_ABORT_FROM=march:10 expect 4 --tests march 8 1 --journal j --html r.html
    holds r.html 'during March, iteration 1. The driver crashed (Aborted)'
    expect 4 report j
    BAD_STUCK_BUFFER=0 BAD_ABORT_FROM=modulo expect_run 1
    result '.ending == "device_failed" and .errors[0].offset == 4100'
}

test_a_crash_in_the_follow_up_loses_nothing() {
    BAD_STUCK_BUFFER=0 BAD_POSE_AS_GPU=1 BAD_STRIPED_BUFFER=1 BAD_CRASH_IN=contend expect 1 --tests hashed 8 1 --json result.json
    said 'during the follow-up'
    result '.ending == "device_failed" and .iterations == 1 and .findings[0].came_back'
}

test_a_crash_after_a_flood_is_never_one_event() {
    BAD_SPOIL_FROM=hashed BAD_STRIPED_BUFFER=0 BAD_ABORT_FROM=follow-up mebibytes=8 expect_run 1
    result '.follow_up == null and .findings[0].id == "dead_channel" and .advice == "lower_clock"'
}

test_the_stand_in_refuses_a_setting_that_it_does_not_know() {
    local wrong
    for wrong in BAD_STUK_BUFFER=0 BAD_DROP_AT=100; do
        env "$wrong" "$cli" --list >out 2>&1 || true
        said "does not know the setting $wrong"
    done
}

test_a_driver_that_exits_is_no_verdict() {
    BAD_MISBEHAVE_FROM=hashed:10 BAD_EXIT_IN=launch BAD_EXIT_CODE=0 expect_run 4
    result '.detail | contains("exit code 0")'
    BAD_EXIT_IN=clBuildProgram BAD_EXIT_CODE=1 expect_run 4
    result '.detail | contains("exit code 1")'
}

test_a_driver_cannot_print_into_a_report() {
    BAD_PRINT_IN=clBuildProgram "$cli" --tests hashed 1 1 --json - >result.json 2>out
    result '.verdict == "pass"'
    said 'A driver says hello'
}

test_the_other_card_finishes() {
    # The cards share this CPU, and each must still be much faster than its link.
    export BAD_SLOWER_LINK=1
    export POCL_DEVICES='basic pthread' BAD_POSE_AS_GPU=1
    BAD_SECOND_DEVICE_ONLY=1 BAD_ABORT_FROM=hashed:10 expect_run 4 --all-gpus --summary-csv cards.csv --html r.html
    result '.verdict == "pass"' 0
    result '.verdict == "device_failed"' 1
    [[ $(wc -l <cards.csv) == 3 ]] || fail "one row for each card"
    holds cards.csv -E ' UTC,.*,00ab:02:00.0,device_failed,false,,0,,fix_computer,'
    holds r.html 'verdict bad.*<strong>1 of 2 cards failed'
    BAD_SECOND_DEVICE_UNREADABLE=1 expect_run 4 --all-gpus
    result '.verdict == "pass"' 0
    result '.verdict == "device_failed" and (.detail | contains("clGetDeviceInfo"))' 1
}

test_a_broken_platform_hides_nothing_and_a_card_is_listed_once() {
    export BAD_PLATFORMS=1 BAD_POSE_AS_GPU=1
    for way in BAD_PRINT_IN BAD_CRASH_IN BAD_HANG_IN; do
        (
            export "$way=the broken platform"
            expect 0 --list --timeout 3
            said 'Platform 0 could not be read'
            [[ $(grep -c 00ab:02:00.0 out) == 1 ]] || fail "the card must be listed once"
        )
    done
    expect_run 4 --all-gpus
    result '.verdict == "pass" and any(.notices[]; .code == "platform_unreadable")' 0
    result '.verdict == "device_failed"' 1
}

test_a_driver_that_crashes_the_loader_is_named_and_the_cpu_does_not_stand_in() {
    mkdir vendors
    cp /etc/OpenCL/vendors/pocl.icd vendors
    echo "$build/tests/console/libcrashing-driver.so" >vendors/a-bad-one.icd
    OCL_ICD_VENDORS=vendors expect_run 4
    result '.bytes_tested == 0'
    OCL_ICD_VENDORS=vendors expect_run 0 -p 0
    said '(a-bad-one.icd) could not be read. The driver crashed'
}

test_a_call_that_never_returns() {
    expect_run 0
    for call in clGetDeviceIDs clCreateBuffer clReleaseMemObject; do
        BAD_HANG_IN=$call expect_run 4 --timeout 2 --journal "$call"
        result '.ending == "hung"'
        holds <(tail -n 1 "$call") '"ended"'
    done
    BAD_NEVER_DONE_FROM=hashed expect_run 4 --timeout 2
}

test_a_stall_shows_and_stop_does_not_hide_it() {
    BAD_HANG_FROM=hashed:10 "$cli" 8 --json result.json >out 2>&1 &
    wait_for 'not answering' out
    kill -INT $!
    expect_exit_of 4 $!
    result '.ending == "hung"'
}

test_a_slow_last_launch_does_not_spoil_a_pass() {
    "$cli" --preset until-stopped --tests hashed 1 --journal j >out 2>&1 &
    wait_for '"iteration":{"number":2}' j
    touch BAD_STALL_ONCE
    while [[ -e BAD_STALL_ONCE ]]; do sleep 0.02; done
    kill -INT $!
    expect_exit_of 0 $!
}

test_a_freeze_is_a_warning_and_its_time_is_made_up() {
    BAD_FREEZE_AT=hashed:3 expect 5 --tests hashed 1 --duration 2s --strict --json result.json --journal j
    result 'any(.notices[]; .code == "froze") and .tests[-1].seconds - .tests[-1].idle_seconds > 1'
}

test_the_loads_are_tried_gentlest_first_and_each_is_in_the_journal_before_it_begins() {
    expect 0 --preset crashes 2 --duration 2s --json result.json --journal j
    said 'may freeze or switch off'
    result '[.loads[] | .load + " " + .state] == (["link", "memory", "core", "both", "steps"] | map(. + " survived"))'
    result '.failed_under == null and .iterations == 1 and all(.tests[1:][]; .seconds >= 0.4)'
    BAD_HANG_FROM=heat:1 "$cli" --preset crashes 2 --duration 2s --journal cut >out 2>&1 &
    wait_for '"id":"heat"' cut
    kill -KILL $!
    wait $! || true
    expect 4 report cut --json result.json
    result '.failed_under == "both" and .advice == "check_power" and .loads[2].state == "survived"'
}

test_the_loads_are_never_tried_on_several_cards_at_once() {
    POCL_DEVICES='basic basic' expect 2 --preset crashes -g 0,1 2
    said 'test it alone'
}

test_a_slow_build_is_neither_a_hang_nor_part_of_the_run() {
    BAD_DAWDLE_IN=clBuildProgram expect 0 --tests hashed 1 1 --timeout 2 --journal j
    head -n 3 j | jq -se '.[2] | .card and .at < 1' >/dev/null || fail "the clock ran during the build"
}

test_a_suspend_is_neither_a_hang_nor_time_tested() {
    expect_run 0
    "$cli" 8 1 --hold 0.3 --timeout 3 --journal j >out 2>&1 &
    wait_for '"id":"hashed"' j
    local worker
    worker=$(pgrep -P $! vramscope-work)
    kill -STOP $! "$worker"
    sleep 4
    kill -CONT $! "$worker"
    expect_exit_of 0 $!
    jq -se '[.[].at | numbers] | [.[:-1], .[1:]] | transpose | all(.[1] - .[0] < 3.9)' j >/dev/null || fail "the stop counted as time"
}

test_a_killed_worker_does_not_accuse_the_card() {
    local way
    for way in 'kill -9' 'prlimit --cpu=1: --pid'; do
        rm -f j
        "$cli" 8 --journal j --json result.json >out 2>&1 &
        wait_for '"id":"hashed"' j
        $way "$(pgrep -P $! vramscope-work)"
        expect_exit_of 3 $!
        result '.advice == "fix_computer" and .node_action == "keep" and (.detail | contains("killed"))'
    done
}

test_a_driver_that_prints_into_a_full_pipe_does_not_hang() {
    mkfifo pipe
    exec 3<>pipe
    dd if=/dev/zero of=pipe oflag=nonblock bs=1 2>out || true
    BAD_PRINT_IN=clBuildProgram "$cli" --tests hashed 1 1 --json result.json >out 2>pipe &
    wait_for '"verdict": "pass"' result.json
}

test_no_worker_outlives_its_parent() {
    BAD_HANG_FROM=hashed:10 "$cli" 8 --journal j >out 2>&1 &
    wait_for '"id":"hashed"' j
    local worker
    worker=$(pgrep -P $! vramscope-work)
    kill -STOP "$worker"
    kill -9 $!
    timeout 10 bash -c "while ps -o stat= -p $worker | grep -qv Z; do sleep 0.05; done" || fail "the worker lives"
}

"$2"
