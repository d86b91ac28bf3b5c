#!/usr/bin/env bash
# What a cluster's scripts, a repairer and a seller do from the console.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

test_a_check_is_quiet_strict_and_counts_its_cards() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16
    expect 0 --preset check --deadline 100 --quiet --expect-gpus 1 --json result.json
    [[ $(wc -l <out) == 1 ]] || fail "only the verdict"
    result '.parts.link == "sound" and .parts.memory == "sound"'
    BAD_REAL_MIB=10 expect 5 --preset check --deadline 100 --strict
    BAD_POSE_AS_GPU=0 expect 2 --preset check
    said 'No graphics card'
    expect 4 --preset check --deadline 100 --expect-gpus 2 --json result.json
    result '.verdict == "pass"' 0
    result '.detail | contains("1 of the 2 expected")' 1
    expect 4 --preset check --deadline 100 --expect-gpus 2 -g 0,1 --json result.json
    result '.verdict == "pass"' 0
    result '.node_action == "drain"' 1
    expect 4 --preset check --expect-gpus 1 -g 00ab:09:00.0
    expect 4 --preset check --deadline 100 --expect-gpus 1 -g 0,00ab:09:00.0
    expect 2 --before-job banana -g 0
    expect 4 --before-job 1 -g 00ab:09:00.0
    BAD_POSE_AS_GPU=0 expect 4 --preset check --expect-gpus 1
}

test_a_check_keeps_its_deadline_while_the_driver_builds() {
    BAD_HANG_IN=clBuildProgram expect 3 -p 0 --preset check --deadline 4 --json result.json
    result '.detail | contains("deadline")'
}

test_one_deadline_covers_four_drivers_that_hang() {
    mkdir vendors
    for driver in a b c d; do echo "$build/tests/console/libcrashing-driver.so" >vendors/$driver.icd; done
    # Each would be given the whole timeout of an hour, if the deadline did not cover them all.
    HANG_INSTEAD=1 OCL_ICD_VENDORS=vendors expect 4 --preset check --deadline 4 --timeout 1h --json result.json
    result '.node_action == "retry"'
}

test_a_check_tests_though_its_report_and_its_terminal_are_blocked() {
    BAD_STUCK_BUFFER=0 expect 1 -p 0 --preset check --deadline 100 1 --prometheus nowhere/gpu.prom
    mkfifo pipe
    exec 3<>pipe
    dd if=/dev/zero of=pipe oflag=nonblock bs=1 2>out || true
    "$cli" -p 0 --preset check --deadline 100 1 --json result.json >pipe 2>out &
    expect_exit_of 0 $!
    result '.verdict == "pass"'
}

test_a_card_that_needs_service_gives_5_in_the_exit_code_and_the_metric() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 LD_LIBRARY_PATH=$build/tests/console POCL_DEVICES=basic BAD_SLOWER_LINK=1
    FAKE_REMAP_PENDING=1 expect 5 --preset check --deadline 100 --json result.json --prometheus gpu.prom
    result '.node_action == "drain" and .exit_code == 5'
    holds gpu.prom -E '^vramscope_verdict.* 5$'
    expect 0 --strict --tests hashed 2 1
    BAD_POSE_AS_GPU=0 expect 5 --strict --tests hashed --iterations 1
}

test_before_and_after() {
    BAD_STUCK_BUFFER=0 expect 1 --tests hashed 1 1 --journal before
    expect 0 --tests hashed 1 1 --journal after
    BAD_NAME=Other expect 0 --tests hashed 1 1 --journal other
    expect 0 report --compare before after --html r.html --json result.json
    holds out 'Verdict  *Errors found  *Partial pass'
    holds out 'Errors  *[1-9][0-9]*  *0'
    holds r.html '<strong>The errors are gone'
    result '.retest.outcome == "cured"' 1
    said 'The errors are gone'
    expect 0 --tests march 1 1 --journal weaker
    expect 0 report --compare before weaker
    said 'left out Hashed data'
    expect 0 report --compare before other
    said 'not the same card'
    ! grep 'errors are gone' out || fail "another card shows no repair"
    expect 0 report --compare before other --quiet
    said 'not the same card'
    expect 2 report --compare before
    expect 0 report --compare before after --quiet
    said 'Partial pass'
}

test_every_card_of_the_later_run_is_compared() {
    export POCL_DEVICES='basic pthread' BAD_POSE_AS_GPU=1 BAD_SLOWER_LINK=1
    expect 0 -g 0 --tests hashed 1 1 --journal before
    BAD_SECOND_DEVICE_ONLY=1 BAD_ABORT_FROM=hashed expect 4 --all-gpus --tests hashed 1 1 --journal after
    said '1 of 2 cards failed.'
    holds out '^00ab:02:00.0 .*Device or driver failed$'
    expect 0 --tests hashed 1 1
    said 'This computer has 2 cards'
    expect 4 report --compare before after --prometheus gpu.prom
    said '00ab:02:00.0: '
    rm gpu.prom.lock
    expect 0 report before --prometheus gpu.prom
    [[ -e gpu.prom.lock ]] || fail "a report must take the lock that a test takes"
    [[ $(grep -c ^vramscope_verdict gpu.prom) == 2 ]] || fail "one series for each card"
    holds gpu.prom -E '^vramscope_verdict.gpu="00ab:02:00.0".* 4$'
    expect 4 report after ./after --json result.json
    [[ $(jq '.runs | length' result.json) == 2 ]] || fail "a journal that is named twice counts once"
}

test_a_private_report_names_no_computer() {
    expect 0 --tests hashed 1 1 --private --json result.json --journal j
    result '.host == "" and .device.uuid == "" and .device.serial == ""'
    expect 0 report j --json result.json
    result '.host != ""'
    expect 2 --tests hashed 1 1 --private --json result.json --html /nowhere/alice/r.html
    result '.detail | contains("alice") | not'
    expect 2 --tests hashed 1 1 --private --json result.json --html 'alice smith/r.html'
    result '.detail | contains("No such file") and (contains("alice") | not)'
    expect 2 report --private j node17 --json result.json
    ! grep node17 out result.json || fail "the name of a journal"
    expect 0 --tests hashed 1 1 --private --json result.json --journal /proc/alice/j
    result '.notices[] | select(.code == "journal") | .text | contains("alice") | not'
    BAD_BUILD=1 expect 2 --tests hashed 1 1 --private --json result.json
    result '.detail | contains("could not build") and (contains("/") | not)'
    expect 2 --private -g GPU-0123abcd-0123-4567-89ab-0123456789ab --json result.json
    ! grep 0123abcd out result.json || fail "the UUID"
    expect 0 --tests hashed 1 1 --journal j --note 'For Alice'
    ROCR_VISIBLE_DEVICES=GPU-4B2C1A9F expect 0 report j --bug-report bug.json
    ! grep 2C1A9F bug.json || fail "a UUID in capitals"
    ! grep Alice bug.json || fail "the note"
    jq -e '.answers[0].verdict == "pass" and .listed != [] and (.journal | contains("\"host\"") | not)' bug.json >/dev/null || fail "the bug report"
}

test_the_clock_offset_decides_between_lowering_it_and_returning_the_card() {
    export BAD_POSE_AS_GPU=1 LD_LIBRARY_PATH=$build/tests/console POCL_DEVICES=basic
    local run=(--tests hashed --simulate random-flips --hold 0 --json result.json 4 1)
    expect 1 "${run[@]}"
    result '.advice == "lower_clock" and .sensors.memory_overclock_mhz == null'
    said 'If the card is overclocked'
    FAKE_MEMORY_OFFSET=1800 expect 1 "${run[@]}"
    result '.advice == "lower_clock"'
    said 'overclocked by 900 MHz'
    said 'Lower the memory clock by 450 MHz'
    FAKE_MEMORY_OFFSET=-2000 expect 1 "${run[@]}"
    result '.advice == "replace" and .findings[0].id == "marginal"'
    said 'The follow-up provoked more errors'
}

test_the_cards_own_limit_stops_a_run_and_a_missing_sensor_is_said() {
    expect_run 0 --max-temp 70
    said 'gives no temperature, so the limit of 70 °C'
    BAD_POSE_AS_GPU=1 LD_LIBRARY_PATH=$build/tests/console POCL_DEVICES=pthread FAKE_LIMIT=82 expect_run 3
    result '.ending == "too_hot" and (.detail | contains("the limit is 82"))'
}

test_tuning_gives_steps_and_a_crash_names_the_clock() {
    export BAD_POSE_AS_GPU=1 LD_LIBRARY_PATH=$build/tests/console FAKE_CLOCK_FILE=clock
    # The clock rises far more than the speed of a busy computer can.
    echo 1000 >clock
    "$cli" --preset tune 4 --journal j >out 2>&1 &
    wait_for '"at":[4-9][^,]*,"sensors"' j
    echo 18000 >clock
    wait_for 'Measured at 1000 MHz' out
    kill -9 $!
    expect_exit_of 137 $!
    expect 4 report j --json result.json
    said 'crashed at a memory clock of 18000 MHz'
    result '[.steps[] | [.memory_mhz, .state]] == [[1000, "steady"], [18000, "crashed"]]'
}

test_an_overview_tells_journals_of_one_name_apart() {
    expect 0 --tests hashed 1 1 --journal node1/run.jsonl
    mkdir node3
    expect 2 report node1 node2/run.jsonl node3/ --json result.json
    result '.journal == "node2/run"' 0
    result '.journal == "node3"' 1
    result '.journal == "node1/run"' 2
}

"$2"
