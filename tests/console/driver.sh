#!/usr/bin/env bash
# A driver that lies, fails or blocks, beneath the release binary.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

launches=(opening claim self-check self-check:{9,14,16,20,30,45} hashed:10 modulo:3)

expect_driver_failure() {
    expect_run 4
    result '.verdict == "device_failed" and .error_words == 0'
}

test_launches_that_do_not_run() {
    for launch in "${launches[@]}"; do
        BAD_DROP_FROM=$launch expect_driver_failure
        BAD_DROP_AT=$launch expect_driver_failure
    done
}

test_errors_and_negative_statuses() {
    for launch in "${launches[@]}"; do
        BAD_ERROR_AT=$launch expect_driver_failure
        said CL_OUT_OF_RESOURCES
        BAD_STATUS_FROM=$launch expect_driver_failure
    done
}

test_a_full_card_or_computer_is_not_a_failure() {
    local code
    for code in 4 6; do
        for launch in opening hashed:10; do
            BAD_ERROR_CODE=$code BAD_ERROR_AT=$launch expect_run 2
            said 'is full'
        done
    done
}

test_a_card_that_cannot_be_opened_gets_the_step_that_helps() {
    export LD_LIBRARY_PATH=$build/tests/console
    mkdir none
    OCL_ICD_VENDORS=$PWD/none FAKE_DRIVER_UPDATED=1 expect 2
    said 'has been updated since the computer started'
    export BAD_POSE_AS_GPU=1
    BAD_CONTEXT_ERROR=9999 expect_run 2
    said 'Restart the computer'
    BAD_CONTEXT_ERROR=6 expect_run 2
    said 'is full'
    for refusal in BAD_CONTEXT_ERROR={4,6} BAD_REAL_MIB=0; do
        (
            export "${refusal?}" FAKE_EARLIER_ECC=1
            expect_run 4
            said 'its ECC could not correct. Restart'
            result '.node_action == "drain"'
        )
    done
}

# The memory and the link are sound, since only the reads of the counters are spoilt.
test_corrupt_counters() {
    # A receipt, the number of samples, a bit's total, the numbers of words and of vectors, and a cell of the map.
    for word in 0 1 7 66 74 8200; do
        for launch in opening hashed; do
            BAD_CORRUPT_FROM=$launch BAD_CORRUPT_WORD=$word expect_driver_failure
            said 'points at the driver'
        done
    done
}

test_one_wrong_bit_in_the_counters_is_one_error_and_the_run_goes_on() {
    for word in 0 66 127; do
        for launch in opening hashed:3; do
            BAD_CORRUPT_AT=$launch BAD_CORRUPT_WORD=$word expect_run 1
            result '.ending == "completed" and .error_count == 1 and [.findings[].id] == ["single_event"]'
            said 'slowed the checking'
        done
    done
}

test_a_card_that_gives_only_nonsense_is_asked_without_kernels() {
    BAD_GARBLE_FROM=hashed expect_driver_failure
    said 'points at the card'
}

test_wrong_transfers_are_the_links_fault_and_no_other() {
    local way
    for way in BAD_{UP,DOWN}LOAD_EVERY={1,3}; do
        for first_word in 0 1; do
            (
                export "${way?}" BAD_FIRST_WORD=$first_word
                expect 1 --tests hashed,link 2 3 --json result.json
                result '[.findings[].id] == ["link"] and .parts.link == "faulty" and .parts.memory != "faulty"'
            )
        done
    done
}

test_transfers_that_are_spoilt_in_the_self_check_count() {
    BAD_UPLOAD_EVERY=3 expect 1 --tests hashed 2 1 --json result.json --csv r.csv
    result '.findings[0].id == "link" and .advice == "reseat" and .error_count > 0 and .error_words == 0'
    holds r.csv -E '^1,self-check,0,.*,[1-9][0-9]*,0/0.$'
}

test_a_link_that_is_both_bad_and_slow_gets_its_verdict() {
    export BAD_POSE_AS_GPU=1 BAD_SLOWER_LINK=1 BAD_UPLOAD_EVERY=3
    expect 1 --tests hashed,link 8 1 --deadline 200 --json result.json
    result '.advice == "reseat" and .iterations == 1'
}

test_a_run_that_ends_before_it_can_judge_its_spoilt_counters_drains_the_node() {
    BAD_POSE_AS_GPU=1 BAD_SLOWER_LINK=1 BAD_UPLOAD_EVERY=3 "$cli" 8 --journal j --json result.json >out 2>&1 &
    wait_for counters_spoilt j
    kill -TERM $!
    wait $! || true
    result '.verdict != "pass" and .node_action == "drain"'
}

test_real_errors_survive_a_later_failure() {
    BAD_STUCK_BUFFER=0 BAD_DROP_FROM=modulo expect_run 1
    result '.ending == "device_failed" and (.errors | all(.offset == 4100))'
}

test_dropped_writes_are_not_bad_memory() {
    mebibytes=8 BAD_ZERO_BUFFER=1 expect_driver_failure
    said 'dropping writes'
}

# Errors in a batch that was still open, or was held back, count when the very next launch is refused.
test_errors_count_when_a_launch_fails() {
    local launch
    for launch in hashed:{20..24}; do
        BAD_SPOIL_FROM=hashed BAD_STUCK_BUFFER=0 BAD_ERROR_AT=$launch expect_run 1
        result '.ending == "device_failed" and (.errors | all(.offset == 4100))'
    done
    mebibytes=8 BAD_STRIPED_BUFFER=0 BAD_ERROR_AT=hashed:10 expect_run 1
    result '.ending == "device_failed" and .error_words >= 131072'
}

test_memory_that_is_wiped_once_is_not_bad_memory() {
    for launch in self-check:{8,18,32} link:{2,3,4} repeated-reads:{2,12} march:5; do
        BAD_WIPE_AT=$launch expect 4 --tests link,repeated-reads,march 8 1
        said 'lost its contents'
    done
}

test_one_upset_all_over_the_memory_is_a_single_event() {
    for launch in hashed:7 modulo:3 repeated-reads:5; do
        BAD_UPSET_AT=$launch expect_run 1
        result '.error_words > 4000 and [.findings[].id] == ["single_event"] and .advice == "test_more"'
    done
}

test_errors_at_steps_of_load_are_no_fixed_cells_though_they_keep_their_places() {
    BAD_SPOIL_FROM=load-pulses BAD_STEP_MICROSECONDS=450 expect 1 --tests hashed,heat,load-pulses --json result.json 8 1
    result '[.findings[].id] == ["marginal", "load_steps"]'
}

# The count, the lanes, whether to write, and the key of the written data.
test_arguments_that_change_on_the_way() {
    for word in 2 7 10 30; do
        BAD_ARGUMENT_FROM=hashed BAD_ARGUMENT_WORD=$word expect_driver_failure
    done
}

test_a_card_without_matrix_units_says_so_and_passes() {
    BAD_POSE_AS_GPU=1 expect 0 --tests hashed,matrix 2 1 --json result.json
    result '.matrix_units_tested == false and [.tests[] | select(.supported | not) | .test] == ["matrix"]'
}

test_tiny_work_groups_are_enough() {
    BAD_GROUP_LIMIT=1 expect 0 --tests hashed 1 1
    BAD_GROUP_LIMIT=2 BAD_STUCK_BUFFER=0 expect 1 --tests hashed 1 1
}

test_kernels_that_do_not_build() {
    BAD_BUILD=1 expect_run 2 --dump-kernels k
    said 'could not build'
    holds k/kernels-p0-g0.log error
}

test_a_device_that_has_less_than_it_claims() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=32
    mebibytes=8 BAD_REAL_MIB=6 expect_run 2
    said 'gave only 6 MiB'
    BAD_REAL_MIB=22 expect 0 --tests hashed --iterations 1 --json result.json
    result '.bytes_tested == 22 * 1048576 and any(.notices[]; .code == "low_coverage")'
    BAD_REAL_MIB=13 expect 3 --tests hashed --iterations 1
    said 'a verdict needs at least 14 MiB'
    BAD_REAL_MIB=0 expect 2 --tests hashed --iterations 1
}

test_memory_that_spills_to_system_ram() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 BAD_SLOW_BUFFER=1
    mebibytes=8 BAD_SLOW_FROM=opening expect_run 2
    for launch in opening hashed:10; do
        BAD_SLOW_FROM=$launch expect 0 --tests hashed --size max --iterations 2 --json result.json
        result '.bytes_tested == 12 * 1048576 and any(.notices[]; .code == "spilled")'
    done
    BAD_SLOW_FROM=hashed:10 expect 3 --tests hashed 8 2
}

test_errors_in_memory_that_has_spilled_do_not_condemn_the_card() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16
    local unproved='.action == "rule_out_system_ram" and .parts.memory == "suspect"'
    BAD_SLOW_FROM=opening BAD_STUCK_BUFFER=0 expect 1 --tests hashed 4 1 --json result.json
    result "$unproved"
    export BAD_SLOW_FROM=hashed:3 BAD_SLOW_BUFFER=1 BAD_SPOIL_FROM=hashed:3
    BAD_STUCK_BUFFER=1 expect 1 --tests hashed max 2 --json result.json
    result "$unproved"
    BAD_STUCK_BUFFER=0 expect 1 --tests hashed max 2 --json result.json
    result '.advice == "replace"'
}

test_memory_that_was_never_shown_to_be_the_cards_is_not_called_sound() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=8
    BAD_SLOW_FROM=opening BAD_UPLOAD_EVERY=3 expect 1 --tests hashed 7 1 --json result.json
    result '.advice == "reseat" and .parts.memory == "partly_tested"'
}

test_a_bad_link_is_reseated_though_the_run_crashes_too() {
    BAD_POSE_AS_GPU=1 BAD_DOWNLOAD_EVERY=3 BAD_ABORT_FROM=hashed:3 expect 1 --preset check --deadline 100 8 --json result.json
    result '.advice == "reseat"'
}

test_a_coarse_timer_neither_invents_system_ram_nor_hides_it() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16
    for tick in 1 16; do
        BAD_TICK_MILLISECONDS=$tick expect 0 --tests hashed 13 2 --json result.json
        result 'all(.notices[]; .code != "spilled" and .code != "all_slow")'
        BAD_TICK_MILLISECONDS=$tick BAD_SLOW_BUFFER=1 BAD_SLOW_FROM=opening expect 0 --tests hashed max 2 --json result.json
        result '.bytes_tested == 12 * 1048576 and any(.notices[]; .code == "spilled")'
    done
}

test_memory_that_all_spills_passes_only_after_an_iteration_on_the_card() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16
    for launch in opening self-check; do
        BAD_SLOW_FROM=$launch expect 3 --tests hashed 4 1
        said 'All of the memory'
        said 'No whole iteration'
    done
    BAD_SLOW_FROM=opening expect 3 --size 4 --duration 1 --json result.json
    result '.iterations == 0'
    BAD_SLOW_ONCE_THIS_EXISTS=spilled "$cli" --preset until-stopped --tests hashed --size 4M --journal j >out 2>&1 &
    wait_for '"iteration":{"number":2}' j
    touch spilled
    kill -INT $!
    expect_exit_of 0 $!
    said 'with a warning'
}

"$2"
