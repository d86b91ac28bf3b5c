#!/usr/bin/env bash
# A Slurm prolog that checks a job's GPUs before the job starts. In slurm.conf:
#
#     Prolog=/usr/share/vramscope/vramscope-prolog.sh
#
# It fails if a card is unfit or the check cannot be started, whereupon Slurm drains the node and queues the job again.
# Every outcome but a pass goes to the system's log, under the tag vramscope. docs/clusters.md gives Slurm's settings.
# Slurm gives a prolog no PATH. /etc/default/vramscope may set another, and more `arguments`.
[[ -n $SLURM_JOB_GPUS ]] || exit 0
export PATH=/usr/local/bin:/usr/bin:/bin XDG_DATA_HOME=/var/lib CUDA_DEVICE_ORDER=PCI_BUS_ID
arguments=()
settings=${VRAMSCOPE_SETTINGS:-/etc/default/vramscope}
if [[ -e $settings ]] && ! said=$("$BASH" -n "$settings" 2>&1); then
    logger -t vramscope -- "Job $SLURM_JOB_ID: the settings cannot be read: ${said//$'\n'/ }"
    exit 1
fi
# shellcheck source=/dev/null
[[ ! -e $settings ]] || source "$settings"

IFS=, read -ra gpus <<<"$SLURM_JOB_GPUS"

said=$(vramscope-cli --before-job ${#gpus[@]} "${arguments[@]}" 2>&1)
code=$?
[[ $code == 0 && -z $said ]] || logger -t vramscope -- "Job $SLURM_JOB_ID, exit code $code: ${said//$'\n'/ }"
((code == 0))
