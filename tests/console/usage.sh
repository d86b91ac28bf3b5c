#!/usr/bin/env bash
# The console program as people and scripts use it.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

test_a_clean_run_writes_every_report() {
    expect 0 --hold 0,1 8 2 --html 'mein Bericht.html' --csv r.csv --errors-csv e.csv --json result.json --dump-kernels k
    [[ $(tail -n 1 out) == 'Final error count: 0 errors' ]] || fail "the last line"
    said 'system RAM'
    result '.verdict == "pass" and .bytes_tested == 8388608 and .iterations == 2 and .errors == [] and .preset == "standard"'
    result '.bytes_checked == ([.tests[].bytes_checked] | add)'
    holds 'mein Bericht.html' 'Partial pass'
    holds r.csv '^2,retention,0,0,41943040,'
    [[ $(wc -l <e.csv) == 1 && -s k/kernels-p0-g0.bin && -e k/kernels-p0-g0.log ]] || fail "the files"
}

test_a_fault_beneath_the_kernels_is_reported_exactly() {
    mebibytes=8 BAD_STUCK_BUFFER=1 expect_run 1 --errors-csv e.csv --html r.html
    result '.simulated == false and .error_words == .bits_0_read_as_1[13] and .error_words == .error_bits'
    result '.errors | length > 5 and all(.offset == 4194304 + 4100 and .actual - .expected == 8192)'
    holds e.csv '^4198404,'
    holds r.html 'fails again and again'
}

test_focus_loops_on_the_failing_part_until_stopped() {
    BAD_STUCK_BUFFER=1 "$cli" --tests hashed,march 8 --focus --beep --json result.json >out 2>&1 &
    wait_for ' 1 s  *[1-9][0-9,]* errors/s #' out
    kill -INT $!
    expect_exit_of 1 $!
    said 'on the 2 MiB from offset 0x0000400000'
    result '.iterations == 1 and .findings[0].id == "fixed_cells" and .findings[0].came_back'
}

test_memtestcl_arguments_work_in_either_order() {
    expect 0 --preset classic 2 1 -p 0 -g 0
    expect 0 --gpu 0 --platform 0 --tests Hashed,MARCH --duration 1s '2 mib' --seed 0x10 --json result.json
    result '.seed == 16 and [.tests[].test] == ["self-check", "hashed", "march"]'
    expect 0 -l
    said 'MIT License'
    expect 0 --list
    said '-p 0 -g 0'
    expect 0 --list-tests
    said 'modulo-20'
}

test_numbers_and_units_may_stand_apart() {
    expect 1 --size 2 MB --duration 1 h 30min --hold=1 s --max-temp 85 C --simulate all-wrong --stop-on-error --journal j
    grep -q '"bytes":2097152.*"duration_seconds":5400.0,"hold_seconds":1.0' j || fail "the plan"
    expect 0 '/?'
    said 'Exit codes'
}

test_json_on_standard_output_is_alone_there() {
    "$cli" --tests hashed 1 1 --json - >result.json 2>out
    result '.verdict == "pass"'
    said 'Final error count: 0 errors'
    "$cli" --tests hashed 1 1 --json /dev/stdout 2>out | cat >result.json
    result '.verdict == "pass"'
}

test_bad_arguments_stop_before_the_run() {
    local line
    while IFS='|' read -r line cause; do
        read -ra words <<<"$line"
        expect 2 "${words[@]}"
        said "$cause"
    done <<'CASES'
--size 8X|'8X' is not a size
8 0|iterations must be between
8 1 1|not expected
8 --size 4|given twice
8 1 --duration 5|not both
--preset fast|no preset 'fast'
--tests hashed,nope|no memory test 'nope'
--simulate nope|no simulated fault
--timeout 0|timeout must be between
--html no/folder/r.html|no/folder/r.html: No such file
--json --all-gpus|--json needs a value
--note --stop-on-error|--note needs a value
--duration 3,600|If you mean 3600
--duration 10:00|minutes or hours
--duration 1h 30m|Write 1h30m
--html a --csv ./a|named for two things
--journal j --json j|named for two things
CASES
    [[ ! -e data ]] || fail "a run was started"
    expect 2 -g 9
    said 'no device 9'
    expect 2 -p 9
    expect 2 --all-gpus
    expect 2 15T
    said 'cannot be tested'
}

test_without_a_driver_it_says_what_to_install() {
    mkdir none
    OPENCL_LAYERS='' OCL_ICD_VENDORS=none expect_run 2
    said NVIDIA && said AMD && said Intel
    result '.verdict == "could_not_test"'
    ! readelf -d "$cli" | grep libOpenCL || fail "it would not start without the loader"
    touch none/libOpenCL.so.1
    LD_LIBRARY_PATH=none expect 2 --list --json result.json
    said 'Install the OpenCL loader'
    jq -e '.computer.no_loader and .listed == []' result.json
}

test_ctrl_c_ends_with_a_verdict_and_reports() {
    "$cli" 8 --hold 1000 --journal j --json result.json >out 2>&1 &
    wait_for '"id":"retention"' j
    kill -INT $!
    expect_exit_of 3 $!
    result '.verdict == "incomplete" and .last_test == "retention"'
    said 'Final error count: unknown'
}

test_a_terminal_gets_a_bar_and_a_pipe_does_not() {
    script -qec "'$cli' 1 1 --hold 0.2" /dev/null >out </dev/null
    said '[#'
    expect 0 1 1 --hold 0.2
    ! grep -q $'\r' out || fail "a pipe got a carriage return"
}

test_hostile_names_stay_text() {
    BAD_NAME=$'=cmd<b>"x"\e[2J\xff' expect_run 0 --note $'<i>\e]0;x\a' --html r.html --csv r.csv
    ! grep -q $'[\e\a]' out r.html r.csv || fail "a control character got through"
    ! grep -q '<b>"\|<i>' r.html || fail "markup got through"
    holds r.csv -F ",\"'=cmd<b>\"\"x\"\" [2J"
    iconv -f utf-8 -t utf-8 out r.html r.csv result.json >/dev/null
}

test_a_decimal_comma_locale_changes_nothing() {
    localedef -i de_DE -f ISO-8859-1 ./de_DE
    local german=(env "LOCPATH=$scratch" LC_ALL=de_DE)
    [[ $("${german[@]}" printf '%.1f' 1) == 1,0 ]] || fail "the locale is not in force"
    "${german[@]}" "$cli" --tests hashed 2 1 --journal j --csv german.csv --html german.html >out
    expect 0 report j --csv c.csv --html c.html
    same german.csv c.csv
    same german.html c.html
}

test_sleep_is_inhibited_during_a_run() {
    printf '#!/bin/sh\necho "$*" >inhibited\nexec cat\n' >systemd-inhibit
    chmod +x systemd-inhibit
    PATH=$scratch:$PATH expect 0 1 1 --hold 0.5
    holds inhibited -- '--what=sleep:idle'
}

test_a_list_of_tests_that_are_all_unsupported_is_refused() {
    expect 2 --tests cache --size 1 --duration 60
    said 'supports none of the chosen tests'
}

test_several_devices_run_at_once_and_each_gets_its_own_verdict() {
    # The cards share this CPU, and each must still be much faster than its link.
    export BAD_SLOWER_LINK=1
    export POCL_DEVICES='basic pthread' BAD_POSE_AS_GPU=1
    expect 2 -g 0 1
    said 'Write -g 0,1'
    expect_run 0 -g 0,1 --html r.html
    [[ $(grep -c '<section>' r.html) == 2 ]] || fail "one report must cover both"
    BAD_SECOND_DEVICE_ONLY=1 BAD_HANG_FROM=self-check expect_run 4 --all-gpus --timeout 3
    result '.verdict == "pass"' 0
    result '.ending == "hung"' 1
    LD_LIBRARY_PATH=$build/tests/console expect_run 3 -g ab:02:00.0,ab:01:00.0 --max-temp 85C
    result '.ending == "too_hot" and .sensors.max_core_celsius == 90' 0
    result '.verdict == "pass" and .sensors.max_core_celsius == 50' 1
}

"$2"
