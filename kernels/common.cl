// What every program of kernels begins with. memory.cl, or a stand-in for it, comes before this file.
#include "layout.h"
#include "patterns.cl"
#include "tally.cl"

#include "receipt.cl"

#define SWEEP kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void

Memory memoryOf(global uint4* data, global uint* hook, struct Launch launch) {
    const Memory memory = {data,        upsample(launch.baseHigh, launch.baseLow), hook,
                           launch.work, launch.rounds | launch.logicSteps,         (uint)get_group_id(0),
                           launch.plant};
    return memory;
}

INLINE void finishExercise(Memory memory, global struct Tally* tally, struct Launch launch, local GroupWork* work,
                           local uint* groupErrors, uint errors) {
    if (get_local_id(0) == 0)
        *groupErrors = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (errors != 0)
        atomic_add(groupErrors, errors);
    noteWork(work, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0 && *groupErrors != 0) {
        atomic_add(&tally->stripes[get_group_id(0) % StripeCount].exerciseErrors, *groupErrors);
        atomic_inc(&tally->failedGroups[unitOf(memory) % UnitCount]);
    }
    signReceipt(tally, launch, work, 1);
}
