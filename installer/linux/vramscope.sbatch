#!/usr/bin/env bash
# Tests the GPUs that Slurm allots on each node, then gathers one overview. Arguments go to vramscope-cli:
#
#     sbatch --nodes=8 --gpus-per-node=4 vramscope.sbatch --all-gpus --preset quick
#
# Submit it from a folder that every node can write to. The job's exit code is the worst verdict's.
#SBATCH --job-name=vramscope
#SBATCH --ntasks-per-node=1
#SBATCH --no-kill
set -uo pipefail

(($# > 0)) || set -- --all-gpus
results=$PWD/vramscope-$SLURM_JOB_ID
mkdir -p "$results"

# Each GPU that Slurm allotted and OpenCL does not show gets a failed result.
test_allotted_gpus="exec vramscope-cli \${SLURM_GPUS_ON_NODE:+--expect-gpus \$SLURM_GPUS_ON_NODE} \"\$@\""

# A step for each node, so that one that dies takes no other with it.
journals=()
for node in $(scontrol show hostnames); do
    journals+=("$results/$node.jsonl")
    srun --nodes=1 --ntasks=1 --nodelist="$node" --output="$results/$node.log" \
        bash -c "$test_allotted_gpus" vramscope --journal "$results/$node.jsonl" "$@" &
done
wait

for_overview=()
for argument; do
    [[ ${argument,,} != --private && ${argument,,} != --strict ]] || for_overview+=("$argument")
done

# Naming each expected journal is what makes a silent node show as missing.
vramscope-cli report --overview "${journals[@]}" "${for_overview[@]}" \
    --html "$results/overview.html" --csv "$results/overview.csv" --json "$results/overview.json"
