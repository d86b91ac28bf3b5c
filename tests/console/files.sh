#!/usr/bin/env bash
# What becomes of the files of an unattended run: none is stale, and nothing is lost.
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

test_metrics_hold_the_verdict_and_escape_the_name() {
    BAD_NAME='a"b\c' BAD_STUCK_BUFFER=0 expect 1 --tests hashed 1 1 --prometheus gpu.prom
    holds gpu.prom -F 'vramscope_verdict{gpu="0/0",name="a\"b\\c",pci_address="",simulated="false"} 1'
}

test_one_cards_metrics_never_erase_anothers() {
    export POCL_DEVICES='basic pthread' BAD_POSE_AS_GPU=1 BAD_SLOWER_LINK=1
    BAD_STUCK_BUFFER=0 expect 1 -g 0 --tests hashed 1 1 --prometheus gpu.prom
    expect 0 -g 1 --tests hashed 1 1 --prometheus gpu.prom
    expect 1 -g 0 --tests hashed 1 1 --simulate stuck-bit --prometheus gpu.prom
    holds gpu.prom -E '^vramscope_verdict.gpu="00ab:01:00.0".*"false"} 1$'
    holds gpu.prom -E '^vramscope_verdict.gpu="00ab:02:00.0".* 0$'
    [[ $(grep -c ^vramscope_verdict gpu.prom) == 3 ]] || fail "a series for each card, and one for the simulation"
    # A folder in its place makes the lock as useless as another user's is.
    rm gpu.prom.lock && mkdir gpu.prom.lock
    expect 0 -g 1 --tests hashed 1 1 --prometheus gpu.prom
    holds gpu.prom -E '^vramscope_verdict.gpu="00ab:01:00.0".*"false"} 1$'
    BAD_POSE_AS_GPU=0 expect 4 --preset check --expect-gpus 1 --prometheus gpu.prom
    expect 0 -g 0 --tests hashed 1 1 --prometheus gpu.prom
    holds gpu.prom -E '^vramscope_verdict.gpu="00ab:02:00.0".* 3$'
    holds gpu.prom -E '^vramscope_verdict.gpu="none.* 4$'
    expect 0 --expect-gpus 2 --tests hashed 1 1 --prometheus gpu.prom
    ! grep 'gpu="none' gpu.prom || fail "all cards are back"
}

test_a_missing_card_keeps_its_series_when_jobs_get_their_cards_by_uuid() {
    local check=(--expect-gpus 1 --tests hashed 1 1 --private --prometheus gpu.prom)
    BAD_POSE_AS_GPU=0 CUDA_VISIBLE_DEVICES=GPU-aaaa-1111 expect 4 "${check[@]}"
    ! grep aaaa-1111 gpu.prom || fail "a private file names the card"
    BAD_POSE_AS_GPU=1 CUDA_VISIBLE_DEVICES=GPU-bbbb-2222 expect 0 "${check[@]}"
    holds gpu.prom -E '^vramscope_verdict.gpu="none.* 4$'
    BAD_POSE_AS_GPU=1 CUDA_VISIBLE_DEVICES=GPU-aaaa-1111 expect 0 "${check[@]}"
    ! grep 'gpu="none' gpu.prom || fail "the card is back"
}

test_no_pass_outlives_the_start_of_the_next_run() {
    local files=(--json result.json --prometheus gpu.prom --summary-csv cards.csv) mistake pause
    no_pass_is_left() {
        ! grep -E '"pass"|,pass,|^vramscope_verdict.* 0$' result.json gpu.prom cards.csv || fail "a pass is left"
    }
    for mistake in --size=lots --duration --no-such-option; do
        expect 0 --tests hashed 1 1 "${files[@]}" --journal j
        expect 2 "$mistake" "${files[@]}" --journal=j "$mistake"
        no_pass_is_left
        expect 2 report j
    done
    mkdir empty
    for mistake in empty absent.jsonl --no-such-option --html=/nowhere/r.html; do
        expect 0 --tests hashed 1 1 "${files[@]}"
        expect 2 report "$mistake" "${files[@]}"
        no_pass_is_left
    done
    RANDOM=1
    for pause in 0 0.0$((RANDOM % 10)) 0.$((RANDOM % 5)) 0.$((RANDOM % 10)); do
        expect 0 --tests hashed 1 1 "${files[@]}"
        "$cli" 1 "${files[@]}" >out 2>&1 &
        wait_for '"running"' result.json
        wait_for '^vramscope_verdict.* 3$' gpu.prom
        sleep "$pause"
        kill -9 $!
        expect_exit_of 137 $!
        no_pass_is_left
    done
}

test_no_pass_is_left_in_a_folder_that_cannot_be_changed() {
    local check=(-p 0 --preset check --deadline 100 1 --json fixed/r.json --prometheus fixed/gpu.prom) as_user=()
    mkdir fixed
    expect 0 "${check[@]}"
    chmod a-w fixed
    ((EUID != 0)) || as_user=(setpriv --bounding-set=-dac_override)
    BAD_STUCK_BUFFER=0 "${as_user[@]}" "$cli" "${check[@]}" >out 2>&1 || true
    chmod u+w fixed
    said 'could not be saved'
    [[ ! -s fixed/r.json && ! -s fixed/gpu.prom ]] || fail "a pass is left"
}

test_a_refused_comparison_says_so_in_its_file() {
    expect 2 report --compare nothing nowhere --json result.json
    result '.verdict == "could_not_test"'
}

test_only_the_last_passes_are_kept() {
    BAD_STUCK_BUFFER=0 expect 1 -p 0 --preset check --deadline 100 1 --note bad
    expect 0 --preset classic 1 1 --note other
    expect 0 -p 0 --preset check --deadline 100 1 --journal data/vramscope/journals/0-mine.jsonl
    for note in noted '' '' ''; do expect 0 -p 0 --preset check --deadline 100 1 --keep-passes 2 --note "$note"; done
    expect 1 report data/vramscope/journals --json result.json --html r.html
    [[ $(jq -c '[.runs[].note] | sort' result.json) == '["","","","bad","noted","other"]' ]] || fail "the journals"
    said '1 of 6 cards failed. 5 of 6 cards passed in part.'
    said 'Causes and warnings: 5 partial'
    said '1 fixed cells'
    [[ $(grep -c '<section>' r.html) == 1 ]] || fail "the failing run must have its own report"
}

test_a_refusal_replaces_only_our_own_report_of_a_pass() {
    echo mine >notes.txt
    BAD_STUCK_BUFFER=0 expect 1 --tests hashed 1 1 --html failure.html --json failure.json --csv failure.csv
    expect 0 --tests hashed 1 1 --html pass.html --json pass.json --csv pass.csv
    mkdir before && cp notes.txt failure.* before
    expect 2 --html notes.txt --bogus
    expect 2 --html failure.html --json notes.txt -g 7
    expect 2 report no-such-journal other --compare --html failure.html --json failure.json --csv failure.csv
    for file in before/*; do same "$file" "${file#*/}"; done
    expect 2 --html pass.html --json pass.json --csv pass.csv --bogus
    holds pass.html 'Could not test' && holds pass.json could_not_test && holds pass.csv could_not_test
}

test_an_overview_names_what_it_cannot_read_and_leaves_no_stale_pass() {
    local as_user=()
    ((EUID != 0)) || as_user=(setpriv '--bounding-set=-dac_override,-dac_read_search')
    mkdir -p all/lost+found
    chmod 0 all/lost+found
    expect 0 --tests hashed 1 1 --journal all/a.jsonl --json result.json
    "${as_user[@]}" "$cli" report all >out 2>&1 || fail "one folder cost the overview"
    said 'lost+found'
    iconv -t UTF-16 all/a.jsonl >wide.jsonl
    "${as_user[@]}" "$cli" report all/* wide.jsonl >out 2>&1 && fail "a folder that was named gave no journal"
    chmod u+rwx all/lost+found
    said '1 of 3 cards passed'
    said UTF-16
    mkfifo all/slow.jsonl
    "$cli" report all --json result.json >out 2>&1 &
    wait_for '"running"' result.json
}

test_a_file_that_is_no_whole_journal_is_named_as_such() {
    expect 0 --tests hashed 1 1 --journal j --json report.json
    iconv -t UTF-16 j >wide
    sed '2,$s/"run"/"run" /' j >edited
    for file in wide:UTF-16 'edited:changed or missing' 'report.json:JSON report'; do
        expect 2 report "${file%:*}" --quiet
        said "${file#*:}"
    done
    BAD_STUCK_BUFFER=0 expect 1 --tests hashed 1 1 --journal failed
    sed -i '/"started"/d' failed
    expect 1 report failed --quiet
    said damaged
    ! grep "0 bytes" out || fail "the size of the card is not known"
    expect 0 --tests hashed 1 1 --journal /proc/nowhere/j
    said 'The journal could not be written'
    ! grep '^Journal:' out || fail "it names a file that does not exist"
}

test_a_refusal_spares_a_failure_beside_a_pass_and_a_file_that_only_names_our_metrics() {
    export POCL_DEVICES='basic pthread' BAD_POSE_AS_GPU=1 BAD_SLOWER_LINK=1
    local files=(--html both.html --json both.json --csv both.csv)
    BAD_SECOND_DEVICE_ONLY=1 BAD_ABORT_FROM=hashed expect 4 --all-gpus --tests hashed 1 1 "${files[@]}"
    echo 'expr: vramscope_verdict > 0' >alerts.yml
    mkdir before && cp both.* alerts.yml before
    expect 2 "${files[@]}" --prometheus alerts.yml --bogus
    for file in before/*; do same "$file" "${file#*/}"; done
}

test_a_mistyped_journal_costs_no_saved_failure() {
    BAD_STUCK_BUFFER=0 expect 1 --tests hashed 1 1 --html failure.html --prometheus gpu.prom --journal failed
    echo mine >notes.txt
    mkdir before && cp notes.txt failure.html before
    expect 2 report fialed --html failure.html --json notes.txt
    expect 2 report fialed fiald --html failure.html --json notes.txt --prometheus gpu.prom
    holds gpu.prom -E '^vramscope_verdict.* 1$'
    expect 2 report failed --compare --bug-report notes.txt
    for file in before/*; do same "$file" "${file#*/}"; done
    expect 2 report fialed --json -
    said '"missing"'
}

test_a_report_that_runs_out_of_memory_says_so() {
    expect 0 --tests hashed 1 1 --journal j --json result.json
    truncate -s 1G j
    (ulimit -v 204800 && expect 2 report j --json result.json)
    said 'not enough memory'
    result '.verdict != "pass"'
}

test_a_card_that_is_gone_loses_its_pass_in_a_test_of_all() {
    export BAD_POSE_AS_GPU=1 BAD_SLOWER_LINK=1
    POCL_DEVICES='basic pthread' expect 0 --all-gpus --tests hashed 1 1 --prometheus gpu.prom
    POCL_DEVICES=basic expect 0 --all-gpus --tests hashed 1 1 --prometheus gpu.prom
    [[ $(grep '^vramscope_verdict' gpu.prom | grep -o '.$' | sort | xargs) == '0 3' ]] || fail "$(cat gpu.prom)"
}

"$2"
