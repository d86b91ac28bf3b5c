#!/usr/bin/env bash
# A Slurm prolog that checks a job's GPUs before the job starts. In slurm.conf:
#
#     Prolog=/usr/share/vramscope/vramscope-prolog.sh
#
# It fails if a card is unfit, whereupon Slurm drains the node and queues the job again. docs/clusters.md gives the
# other settings that Slurm needs. Every outcome but a pass goes to the system's log, under the tag vramscope.
# Slurm gives a prolog no PATH. /etc/default/vramscope may set another, and more `arguments`.
set -uo pipefail
export PATH=/usr/local/bin:/usr/bin:/bin XDG_DATA_HOME=/var/lib CUDA_DEVICE_ORDER=PCI_BUS_ID
arguments=()
settings=${VRAMSCOPE_SETTINGS:-/etc/default/vramscope}
# shellcheck source=/dev/null
[[ ! -r $settings ]] || source "$settings"

[[ -n ${SLURM_JOB_GPUS:-} ]] || exit 0
IFS=, read -ra gpus <<<"$SLURM_JOB_GPUS"

# Gives each card's verdict line and its JSON together.
check() {
    local code lines
    result=$(vramscope-cli --preset check --quiet --json - --expect-gpus ${#gpus[@]} --keep-passes 100 "$@" 2>&1)
    code=$?
    lines=$(grep -v '^[ {}]' <<<"$result")
    if ((code != 0)) || grep -qv ': No errors found\.$' <<<"$lines"; then
        logger -t vramscope -- "Job ${SLURM_JOB_ID:-}, exit code $code: ${lines//$'\n'/ }"
    fi
}

asks_to() {
    grep -qE "^ *\"node_action\": \"($1)\"" <<<"$result"
}

# The exit code is the worst card's, which can hide another's warning.
warns() {
    grep -v '^[^ ].*: SIMULATED' <<<"$result" | grep -E '^[^ ].*, with a warning\.|^ *"ending": "too_hot"' >/dev/null
}

check "${arguments[@]}"
# A slow driver gets through with more time, and one that hangs does not.
if asks_to retry && ! asks_to drain; then
    [[ ${arguments[*]} == *--deadline* ]] || arguments+=(--deadline 60)
    check "${arguments[@]}"
fi
if asks_to 'drain|retry' || { [[ " ${arguments[*]} " == *' --strict '* ]] && warns; }; then
    exit 1
fi
