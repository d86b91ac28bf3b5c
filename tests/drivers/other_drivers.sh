#!/usr/bin/env bash
# other_drivers.sh BUILD INTEL_PREFIX DEBIAN_13_ROOT runs the product on Intel's and Mesa's real drivers.
set -euo pipefail
kernels=$(realpath "$(dirname "$0")/../../kernels")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch

printf '#include "memory.cl"\n#include "sweeps.cl"\n' >all.cl
for chip in skl tgllp; do
    echo "Intel's GPU compiler, for $chip"
    ocloc compile -q -file all.cl -device $chip -options "-cl-std=CL1.2 -DGROUP_SIZE=128 -DVECTORS=2 -DLOCAL_WORDS=8192 -DHAS_DOUBLE=0 -DTALLIES=1 -I $kernels"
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

# Intel's and Mesa's GPU drivers can list a card that is not there. They build the kernels and take the launches, but
# nothing runs, so the run must end as failed, and with no errors.
fails_cleanly_on() {
    local status=0
    "${@:2}" --tests hashed 16 1 --json - >result.json 2>driver.log || status=$?
    [[ $status == 4 ]] || { tail -n 20 driver.log && false; }
    jq -e --arg name "$1" '.runs[0] | .error_count == 0 and .device.kind != "cpu" and (.device.name | test($name))' result.json
}

echo "Intel's driver, for an Arc A770"
fails_cleanly_on 'Intel' env OCL_ICD_VENDORS=intel.icd NEOReadDebugKeys=1 SetCommandStreamReceiver=1 \
    ProductFamilyOverride=dg2 ForceDeviceId=56a0 HardwareInfoOverride=8x4x16 OverrideMaxWorkgroupSize=1024 \
    "$1/bin/vramscope-cli" --dump-kernels arc
[[ $(cat arc/*.log) != *spilled* ]]

cp "$1/bin/vramscope-cli" "$3/tmp"
in_mesa=(unshare --mount --pid --fork "--mount-proc=$3/proc" chroot "$3" env)
passes_on rusticl "${in_mesa[@]}" RUSTICL_ENABLE=llvmpipe /tmp/vramscope-cli --tests own-address,arithmetic,heat \
    --hold 0 --timeout 120 1 1

# Mesa has two compilers for Radeons, and picks one by the chip unless it is told to use ACO.
for chip in polaris10 vega10 navi10 navi21 navi31 renoir; do
    for compiler in '' useaco; do
        echo "Mesa's driver, for $chip $compiler"
        fails_cleanly_on 'AMD|Radeon' "${in_mesa[@]}" LD_PRELOAD=libamdgpu_noop_drm_shim.so RUSTICL_ENABLE=radeonsi \
            MESA_SHADER_CACHE_DISABLE=true AMDGPU_GPU_ID=$chip "AMD_DEBUG=cs,asm,stats,$compiler" /tmp/vramscope-cli -p 0
        shaders=$(grep -ac '^Scratch: ' driver.log)
        ((shaders >= 7))
        if grep -a '^Scratch: [1-9]' driver.log; then
            echo "FAILED: a kernel uses scratch memory, which costs a sweep many stores for each that it tests."
            exit 1
        fi
    done
done
echo "The other drivers passed."
