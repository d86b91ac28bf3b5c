#!/usr/bin/env bash
# Runs the shipped job on a private Slurm of three nodes on loopback: one sound, one faulty, one that gives no result.
set -euo pipefail
job=$(realpath "$(dirname "$0")/../../installer/linux/vramscope.sbatch")
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
cd "$scratch"
mkdir bin state n1 n2 n3

cat >bin/vramscope-cli <<WRAPPER
#!/bin/sh
if [ "\$1" != report ]; then
    [ "\$SLURMD_NODENAME" != n2 ] || set -- "\$@" --simulate stuck-bit
    [ "\$SLURMD_NODENAME" != n3 ] || exit 127
fi
exec "$1/vramscope-cli" "\$@"
WRAPPER
chmod +x bin/vramscope-cli

cat >slurm.conf <<CONFIGURATION
ClusterName=vramscope
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=17817
AuthInfo=socket=$scratch/munge.socket
SlurmUser=root
StateSaveLocation=$scratch/state
SlurmctldPidFile=$scratch/controller.pid
SlurmdPidFile=$scratch/%n.pid
SlurmdSpoolDir=$scratch/%n
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SlurmdParameters=config_overrides
NodeName=n[1-3] NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=[17821-17823] CPUs=1
PartitionName=all Nodes=ALL Default=YES
CONFIGURATION
export SLURM_CONF=$scratch/slurm.conf PATH=$scratch/bin:$PATH:/usr/sbin

mungekey --keyfile munge.key
munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" >munge.log 2>&1 &
sleep 1
slurmctld -D >controller.log 2>&1 &
for node in n1 n2 n3; do slurmd -D -N "$node" >"$node.log" 2>&1 & done

code=0
timeout 180 sbatch --wait --nodes=3 "$job" --preset quick 8 1 || code=$?
cat slurm-*.out || tail ./*.log
[[ $code == 1 ]]
jq -e '[.runs[] | "\(.journal) \(.verdict) \(.ending)"] ==
    ["n2 errors_found completed", "n3 could_not_test missing", "n1 pass completed"]' vramscope-*/overview.json
