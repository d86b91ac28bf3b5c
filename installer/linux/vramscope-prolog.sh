#!/usr/bin/env bash
# A Slurm prolog that checks a job's GPUs before the job starts. In slurm.conf:
#
#     Prolog=/usr/share/vramscope/vramscope-prolog.sh
#
# A node whose card has errors, has failed or is missing is drained with the reason, and the job is queued again.
# Slurm gives a prolog no PATH. /etc/default/vramscope may set another, and more `arguments`.
set -uo pipefail
PATH=/usr/local/bin:/usr/bin:/bin
export XDG_DATA_HOME=/var/lib
arguments=()
settings=${VRAMSCOPE_SETTINGS:-/etc/default/vramscope}
# shellcheck source=/dev/null
[[ ! -r $settings ]] || source "$settings"

[[ -n ${SLURM_JOB_GPUS:-} ]] || exit 0
IFS=, read -ra gpus <<<"$SLURM_JOB_GPUS"
verdicts=$(vramscope-cli --preset check --quiet --expect-gpus ${#gpus[@]} --keep-passes 100 "${arguments[@]}")

# Codes 2 and 3 say nothing about the card: it was busy, say, or the check ran out of time.
case $? in
1 | 4)
    reason=$(grep -E 'Errors found|driver failed' <<<"$verdicts" | head -n 1)
    scontrol update NodeName="$SLURMD_NODENAME" State=DRAIN Reason="VRAMscope: ${reason:0:200}"
    exit 1
    ;;
esac
