#!/usr/bin/env bash
# cluster.sh BUILD tries the shipped job and prolog on a private Slurm of three nodes on loopback. PoCL poses as each
# node's GPU, and a file with the node's name says what is wrong with it.
set -Eeuo pipefail
shipped=$(realpath "$(dirname "$0")/../../installer/linux")
cases=$(realpath "$(dirname "$0")/../console/prolog_cases.txt")
scratch=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$scratch"' EXIT
trap 'echo "FAILED at line $LINENO"; tail ./*.log ./*/*.log ./*.out' ERR
chmod 755 "$scratch"
cd "$scratch"
mkdir bin state n1 n2 n3

cat >bin/vramscope-cli <<WRAPPER
#!/bin/sh
export OPENCL_LAYERS="$1/tests/console/libmisbehaving-driver.so" BAD_POSE_AS_GPU=1 BAD_CLAIMED_MIB=16 POCL_CACHE_DIR="$scratch/pocl"
# Six cards share this CPU, and each must still be much faster than its link.
export BAD_SLOWER_LINK=1 LD_PRELOAD="\$OPENCL_LAYERS" LD_LIBRARY_PATH="$1/tests/console"
[ "\$1" = report ] || . "$scratch/\$SLURMD_NODENAME.trouble"
exec "$1/bin/vramscope-cli" "\$@"
WRAPPER
cat >prolog <<PROLOG
#!/bin/sh
[ -e "$scratch/use-prolog" ] || exit 0
VRAMSCOPE_SETTINGS="$scratch/settings" exec "$shipped/vramscope-prolog.sh"
PROLOG
chmod +x bin/vramscope-cli prolog
echo "PATH=$scratch/bin:\$PATH XDG_DATA_HOME=$scratch/data; logger() { echo \"\$*\" >>$scratch/prolog.log; }" >common-settings

printf 'Name=gpu File=/dev/%s\n' null zero >gres.conf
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
GresTypes=gpu
SelectType=select/cons_tres
Prolog=$scratch/prolog
SchedulerParameters=nohold_on_prolog_fail
BatchStartTimeout=100
SlurmdParameters=config_overrides
NodeName=n[1-3] NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=[17821-17823] CPUs=1 Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES
CONFIGURATION
export SLURM_CONF=$scratch/slurm.conf PATH=$scratch/bin:$PATH:/usr/sbin

mungekey --keyfile munge.key
munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" >munge.log 2>&1 &
sleep 1
slurmctld -D >controller.log 2>&1 &
for node in n1 n2 n3; do slurmd -D -N "$node" >"$node.log" 2>&1 & done

# expect_job CODE GPUS_PER_NODE RESULTS
expect_job() {
    local code=0
    rm -rf vramscope-[0-9]*
    timeout 300 sbatch --wait --nodes=3 --gpus-per-node="$2" "$shipped/vramscope.sbatch" --tests hashed 8 1 || code=$?
    [[ $code == "$1" ]]
    jq -r '[.runs[] | .journal + " " + .verdict] | sort | join(", ")' vramscope-*/overview.json | tee results.out
    [[ $(<results.out) == "$3" ]]
}

echo >n1.trouble
echo 'export BAD_STUCK_BUFFER=0' >n2.trouble
echo 'exit 127' >n3.trouble
expect_job 1 1 'n1 pass, n2 errors_found, n3 could_not_test'
echo 'export POCL_DEVICES="basic pthread"' | tee n2.trouble >n3.trouble
expect_job 4 2 'n1 device_failed, n1 pass, n2 pass, n2 pass, n3 pass, n3 pass'

# The job is queued again if the prolog drains its node, so each case ends when the job has run or the node is drained.
touch use-prolog
while IFS='|' read -r node lines logged arguments trouble; do
    echo "export POCL_DEVICES=basic $trouble" >n1.trouble
    echo "arguments=($arguments)" | cat common-settings - >settings
    : >prolog.log
    rm -f ran
    sbatch --quiet --nodelist=n1 --gres=gpu:1 --wrap 'touch ran' </dev/null
    timeout 200 bash -c 'until [[ -e ran ]] || sinfo -hR | grep -q "Prolog error"; do sleep 0.5; done'
    if [[ -e ran ]]; then outcome=kept; else outcome=drained; fi
    echo "$outcome: $(xargs <<<"$arguments $trouble")"
    [[ $node == $outcome* ]]
    (($(wc -l <prolog.log) == lines))
    ((lines == 0)) || grep -qF "$(xargs <<<"$logged")" prolog.log
    if [[ $outcome == drained ]]; then
        timeout 60 bash -c 'until squeue -h -t pending | grep -q .; do sleep 0.5; done'
        [[ $(squeue -h -o %r) != *[Hh]eld* ]]
        scancel --user=root
        scontrol update NodeName=n1 State=resume
    fi
    timeout 60 bash -c 'while squeue -h | grep -q .; do sleep 0.5; done'
done < <(grep -v '^#' "$cases")
echo "The job and the prolog work."
