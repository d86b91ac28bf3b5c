#!/usr/bin/env bash
# Builds the kernels for GCN, RDNA 2 and RDNA 3, and checks that the code can run at the speed of the bus.
set -euo pipefail
kernels=$(realpath "$(dirname "$0")/../../kernels")
bitcode=$(dirname "$(dpkg -L rocm-device-libs | grep '/opencl.bc$')")
libraries=()
for name in opencl ocml ockl oclc_{abi_version_400,correctly_rounded_sqrt_off,daz_opt_off,finite_only_off} \
    oclc_{unsafe_math_off,wavefrontsize64_off,isa_version_1030}; do
    libraries+=(-Xclang -mlink-builtin-bitcode -Xclang "$bitcode/$name.bc")
done

require() {
    "${@:2}" || { echo "FAILED for $chip: $1" && exit 1; }
}

count() {
    sed -n "/^$1:/,/^.Lfunc_end/p" <<<"$code" | grep -cE "$2" || true
}

# The longest run of 16-byte loads with no wait for memory between them.
loads_in_flight() {
    sed -n "/^$1:/,/^.Lfunc_end/p" <<<"$code" |
        awk '/(global|flat)_load_(dwordx4|b128)/ { if (++run > most) most = run } /s_waitcnt.*vmcnt/ { run = 0 } END { print most + 0 }'
}

for chip in gfx803 gfx1030 gfx1100; do
    code=$(clang-15 -x cl -cl-std=CL1.2 -O3 -S -o - -target amdgcn-amd-amdhsa -mcpu=$chip -nogpulib -w "${libraries[@]}" \
        -Xclang -finclude-default-header -DGROUP_SIZE=128 -DVECTORS=2 -DLOCAL_WORDS=8192 -DHAS_DOUBLE=1 -DTALLIES=1 -include "$kernels/memory.cl" "$kernels/sweeps.cl")
    require 'a kernel uses scratch memory' [ "$(grep -c 'private_segment_fixed_size: *[1-9]' <<<"$code")" = 0 ]
    require 'the loads do not overlap' [ "$(loads_in_flight check)" -ge 2 ]
    require 'a read or its second look is gone' [ "$(count check '(global|flat)_load_(dwordx4|b128)')" -ge 4 ]
    for kernel in fill check; do
        require "$kernel lacks full-width stores" [ "$(count $kernel '(global|flat)_store_(dwordx4|b128)')" -ge 2 ]
    done
    echo "$chip: full-width loads and stores, $(loads_in_flight check) loads in flight, no scratch memory"
done
