#!/usr/bin/env bash
# The check before a job, as Slurm's prolog runs it.
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/console/harness.sh
source "$(dirname "$0")/harness.sh"

# prolog ARGUMENTS gives its exit code in $code, and what it logged in ./out.
prolog() {
    echo "PATH=$build/bin:\$PATH XDG_DATA_HOME=${XDG_DATA_HOME@Q} arguments=($1); logger() { echo \"\$*\" >>out; }" >settings
    : >out
    code=0
    SLURM_JOB_GPUS=0 VRAMSCOPE_SETTINGS=settings "$here/../../installer/linux/vramscope-prolog.sh" || code=$?
}

test_the_prolog_fails_only_for_an_unfit_card_and_logs_all_but_a_pass() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 LD_LIBRARY_PATH=$build/tests/console POCL_DEVICES=basic
    local node lines logged arguments trouble
    while IFS='|' read -r node lines logged arguments trouble; do
        (
            eval "export BAD_SLOWER_LINK=1 $trouble"
            prolog "--deadline 100 $arguments"
            [[ $code$node == 0kept* || $code$node == 1drained* ]] || fail "exit $code for: $arguments $trouble"
            (($(wc -l <out) == lines)) || fail "$lines lines should be logged for: $arguments $trouble"
            ((lines == 0)) || said "$(xargs <<<"$logged")"
        )
    done < <(grep -v '^#' "$here/prolog_cases.txt")
}

test_the_prolog_fails_without_the_program_and_spares_mig_slices() {
    build=/nowhere prolog ''
    ((code == 1)) || fail "exit $code"
    said 'command not found'
    BAD_POSE_AS_GPU=1 expect 0 --tests hashed 2 1 --prometheus gpu.prom
    BAD_POSE_AS_GPU=1 CUDA_VISIBLE_DEVICES=MIG-1,MIG-2 expect 0 --before-job 2 --strict --prometheus gpu.prom
    holds gpu.prom -E '^vramscope_verdict.* 0$'
    said 'Nothing was checked'
}

test_a_strict_prolog_fails_for_a_card_that_is_too_hot() {
    export BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 LD_LIBRARY_PATH=$build/tests/console POCL_DEVICES=pthread FAKE_LIMIT=82
    prolog '--deadline 100'
    ((code == 0)) || fail "heat alone does not drain a node"
    prolog '--deadline 100 --strict'
    ((code == 1)) || fail "exit $code"
    said 'the limit is 82'
}

test_the_prolog_leaves_a_slow_driver_alone() {
    BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 BAD_DAWDLE_IN=clGetDeviceIDs BAD_DAWDLE_SECONDS=11 prolog ''
    [[ $code == 0 && $(wc -l <out) -ge 1 ]] || fail "exit $code"
}

test_the_prolog_fails_if_its_settings_have_a_slip() {
    # shellcheck disable=SC2317 # The prolog calls it.
    logger() { echo "$*" >>out; }
    export -f logger
    BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 prolog '--strict ('
    ((code == 1)) || fail "exit $code"
    said 'the settings cannot be read'
    VRAMSCOPE_SETTINGS=settings "$here/../../installer/linux/vramscope-prolog.sh" || fail "a job without a GPU may start"
    prolog "--note \$NOT_SET"
    said 'exit code 2'
}

"$2"
