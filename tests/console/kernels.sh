#!/usr/bin/env bash
# Broken copies of the kernels. None may pass, and none may blame the memory.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

# broken TEXT REPLACEMENT [MEMORY_TEST]
broken() {
    BAD_SOURCE_FROM=$1 BAD_SOURCE_TO=$2 expect 4 --tests "${3:-hashed}" 2 1
    grep -q 'self-check\|did not do all' out || fail 'it failed for another reason'
}

compare='!anyBit(loaded[k] ^ expected[k])'

test_a_check_that_compares_only_its_first_vector() {
    broken "$compare" '!anyBit(loaded[0] ^ expected[0])'
}

test_a_check_that_compares_nothing_on_its_fast_path() {
    broken "$compare" "(takesWholeVectors(launch) || $compare)"
}

test_a_check_that_is_blind_to_one_lane_of_one_work_item_on_its_slow_path() {
    broken "$compare" "($compare || (launch.lanes == 10 && get_local_id(0) == 19 && loaded[k].y == expected[k].y))"
}

test_a_check_that_is_blind_while_it_rewrites() {
    broken "$compare" "(launch.writes || $compare)"
}

test_a_check_that_is_blind_in_late_groups() {
    broken "$compare" "(get_group_id(0) > 100 || $compare)"
}

test_a_check_that_compares_only_hashed_data() {
    BAD_SPOIL_FROM=own-address BAD_STUCK_BUFFER=0 broken "$compare" "(launch.expected.kind != PatternHashed || $compare)" own-address
}

test_heat_that_is_blind_past_32_kib() {
    BAD_SPOIL_FROM=heat BAD_STUCK_BUFFER=0 broken "$compare" "((burns && indexes[k] >= 2048) || $compare)" heat
}

test_one_wrong_low_bit_under_heat_is_the_cores_error() {
    BAD_SOURCE_FROM='as_uint4(factor * factor);' \
        BAD_SOURCE_TO='(as_uint4(factor * factor) ^ (uint4)(get_global_id(0) == 999 && k == 1 && round == 0, 0, 0, 0));' \
        expect 1 --tests heat 2 1 --json result.json
    result '[.findings[].id] == ["arithmetic"] and .error_words == 0'
}

test_a_check_that_never_reports() {
    broken 'if (done != VECTORS)' 'if (false)'
}

test_a_store_that_drops_a_lane() {
    broken 'words[3] = value.w;' ';'
    broken '(uchar)(value >> 8 * first)' '(uchar)value'
}

# unproved TEXT REPLACEMENT TEST
unproved() {
    BAD_SOURCE_FROM=$1 BAD_SOURCE_TO=$2 expect 3 --tests "$3,hashed" 2 1 --json result.json
    result '.error_count == 0 and any(.notices[]; .code == "test_unproved") and .parts.core != "sound"'
    result '.iterations == 1 and .parts.memory == "partly_tested"'
}

test_exercises_that_are_cut_short_never_pass_and_never_cost_the_memory_test() {
    unproved 'uint state, uint rounds) {' 'uint state, uint rounds) { --rounds;' arithmetic
    unproved 'uint key, uint rounds) {' 'uint key, uint rounds) { --rounds;' heat
    unproved 'element < 6;' 'element < 5;' local-memory
    BAD_STUCK_BUFFER=0 BAD_SOURCE_FROM='uint key, uint rounds) {' \
        BAD_SOURCE_TO='uint key, uint rounds) { --rounds;' expect 1 --tests heat,hashed 2 1 --json result.json
    result '.findings[0].id == "fixed_cells" and .error_count == .error_words'
}

test_a_run_with_no_proved_test_ends_at_once() {
    BAD_SOURCE_FROM='element < 6;' BAD_SOURCE_TO='element < 5;' expect 2 --tests local-memory --duration 1h 2
}

test_logic_loops_that_are_cut_short() {
    broken 'i < steps;' 'i < 0;'
    broken 'i < launch.logicSteps;' 'i + 1 < launch.logicSteps;'
}

"$2"
