#!/usr/bin/env bash
# Results outlive crashes and full disks.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

test_a_report_from_the_journal_equals_the_live_one() {
    mkdir live later
    expect 1 --tests hashed,link,modulo 2 2 --simulate byte-lane --html live/h --csv live/c --errors-csv live/e --json live/j
    expect 1 report data/vramscope/journals/*.jsonl --html later/h --csv later/c --errors-csv later/e --json later/j
    same live later
}

test_errors_outlive_kill_9() {
    BAD_STUCK_BUFFER=0 "$cli" 8 --hold 1000 --journal j >out 2>&1 &
    wait_for '"id":"retention"' j
    expect 2 1 1 --journal j
    said 'Another run is writing'
    kill -9 $!
    expect_exit_of 137 $!
    expect 1 report j --json result.json
    result '.ending == "interrupted" and .last_test == "retention" and .errors[0].offset == 4100'
}

test_an_old_pass_does_not_stand_in_for_a_run_that_never_began() {
    expect_run 0 --journal j
    expect 2 -g 7 --journal j
    expect 2 report j
    BAD_HANG_IN=clGetDeviceIDs "$cli" --journal j --note stuck >out 2>&1 &
    wait_for stuck j
    kill -9 $!
    expect_exit_of 137 $!
    expect 2 report j
    said 'No result'
}

test_a_file_that_only_begins_like_a_journal_is_refused() {
    printf '{\n  "name": "mine"\n}\n' | tee package.json >original
    expect 2 --tests hashed 1 1 --journal package.json
    same package.json original
}

test_a_full_disk_gives_a_notice_and_the_run_goes_on() {
    expect_run 0 --journal /dev/full
    said 'No space left'
    touch file
    XDG_DATA_HOME=$scratch/file expect_run 0
    result 'any(.notices[]; .code == "journal")'
}

test_a_failed_save_keeps_the_older_file() {
    expect_run 0 --journal j
    echo old >r.html
    local got=0
    (ulimit -f 4 && "$cli" report j --html r.html 2>&1) | cat >out || got=$?
    [[ $got == 2 && $(cat r.html) == old && -z $(find . -name '*.tmp') ]] || fail "exit $got, or the files changed"
    said 'could not be saved'
}

test_two_copies_keep_their_own_journals() {
    "$cli" 2 1 --hold 0.5 --note first >first.out &
    expect 0 2 1 --hold 0.5 --note second
    expect_exit_of 0 $!
    expect 0 report data/vramscope/journals --json result.json --html r.html --csv r.csv
    [[ $(jq -c '[.runs[].note] | sort' result.json) == '["first","second"]' ]] || fail "both runs must be whole"
    expect 2 report data/vramscope/journals node7.jsonl
    said 'Missing'
}

test_of_two_copies_that_start_on_one_journal_one_is_refused() {
    local first second
    for _ in {1..10}; do
        rm -f j out
        BAD_HANG_IN=clGetDeviceIDs "$cli" --journal j >>out 2>&1 &
        first=$!
        BAD_HANG_IN=clGetDeviceIDs "$cli" --journal j >>out 2>&1 &
        second=$!
        wait_for 'Another run is writing' out
        wait_for started j
        kill $first $second 2>/dev/null || true
        wait
        [[ ! -e j.1 && $(grep -c started j) == 1 ]] || fail "both took the journal"
    done
}

test_no_report_replaces_a_journal() {
    BAD_STUCK_BUFFER=0 expect_run 1 --journal a.jsonl
    expect_run 0 --journal b.jsonl
    expect 2 report --json ./*.jsonl
    said 'a report would replace it'
    expect_run 2 --html a.jsonl
    expect 1 report a.jsonl
}

test_a_report_holds_the_verdict_of_the_latest_run() {
    expect_run 0
    expect_run 2 --all-gpus
    result '.verdict == "could_not_test" and (.detail | contains("No GPU"))'
    expect_run 0
    expect 2 report gone.jsonl --json result.json
    result '.ending == "missing"'
}

test_a_folder_is_searched_whole() {
    mkdir -p all/rack2
    expect_run 0 --journal all/n1.jsonl
    BAD_STUCK_BUFFER=0 expect_run 1 --journal all/rack2/n2.jsonl
    cp all/rack2/n2.jsonl all/N3.JSONL
    cp all/rack2/n2.jsonl all/n4.jsonl.txt
    echo hello >all/notes.txt
    expect 1 report all --json result.json
    said 'notes.txt is not a journal'
    [[ $(jq -c '[.runs[].exit_code]' result.json) == '[1,1,1,0]' ]] || fail "all four must be read"
}

test_other_files_are_neither_read_nor_overwritten() {
    echo 'Chapter 1' >thesis
    expect 2 report thesis
    said 'not a VRAMscope journal'
    expect_run 2 --journal thesis
    expect_run 0 --journal j
    expect 2 report j --html j
    expect_run 0 --journal j
    [[ $(cat thesis) == 'Chapter 1' && -s j.1 ]] || fail "something was lost"
}

"$2"
