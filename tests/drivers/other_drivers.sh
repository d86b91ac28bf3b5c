#!/usr/bin/env bash
# other_drivers.sh BUILD INTEL_PREFIX DEBIAN_13_ROOT runs the kernels through Intel's and Mesa's compilers.
set -euo pipefail
kernels=$(realpath "$(dirname "$0")/../../kernels")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch

printf '#include "memory.cl"\n#include "sweeps.cl"\n' >all.cl
for chip in skl tgllp dg2; do
    echo "Intel's GPU compiler, for $chip"
    ocloc compile -q -file all.cl -device $chip -options "-cl-std=CL1.2 -DGROUP_SIZE=128 -DVECTORS=2 -DLOCAL_WORDS=8192 -DHAS_DOUBLE=0 -I $kernels"
done

# passes_on PLATFORM COMMAND...
passes_on() {
    "${@:2}" --json - >result.json
    jq -e --arg platform "$1" '.runs[0] | .verdict == "pass" and (.device.platform | contains($platform))' result.json
}

mkdir intel
echo "$2/lib/intel-ocl-cpu/libintelocl.so" >intel/cpu.icd
[[ -e $(<intel/cpu.icd) ]] || find "$2" -name libintelocl.so -print -quit >intel/cpu.icd
on_intel=(env "OCL_ICD_VENDORS=$scratch/intel" "LD_LIBRARY_PATH=$2/lib")
passes_on Intel "${on_intel[@]}" "$1/bin/vramscope-cli" --hold 0 16 1
# This runtime builds the kernels afresh for each run, so only one finding is tried.
"${on_intel[@]}" "$1/bin/vramscope-tests" --gtest_filter='Kernels.*:Detection.*WorstOrder*:Drawn.RandomFlips*'

mesa=$3/usr/lib/$(uname -m)-linux-gnu
cp "$1/bin/vramscope-cli" "$3/tmp"
[[ -e $mesa/libRusticlOpenCL.so.1 ]]
passes_on rusticl unshare --mount --pid --fork --mount-proc="$3/proc" chroot "$3" \
    env RUSTICL_ENABLE=llvmpipe /tmp/vramscope-cli --tests own-address,arithmetic,heat --hold 0 --timeout 120 1 1
echo "The other drivers passed."
