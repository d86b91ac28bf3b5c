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

void reportFailedGroup(Memory memory, global struct Tally* tally, uint errors) {
    addTo(tally, &stripeOfGroup(tally)->exerciseErrors, errors);
    addTo(tally, &tally->failedGroups[unitOf(memory) % UnitCount], 1);
}

// Every group works out the same sum, which the host has worked out too. A barrier must come before this.
INLINE void checkSum(Memory memory, global struct Tally* tally, struct Launch launch, local uint* sum) {
    if (get_local_id(0) == 0 && *sum != (launch.answer ^ launch.plant))
        reportFailedGroup(memory, tally, 1);
}

INLINE void finishCalculation(Memory memory, global struct Tally* tally, struct Launch launch, local GroupWork* work,
                              local uint* sum, uint result) {
    if (get_local_id(0) == 0)
        *sum = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(sum, computed(memory, result));
    noteWork(work, 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    checkSum(memory, tally, launch, sum);
    signReceipt(tally, launch, work, 1);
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
    if (get_local_id(0) == 0 && *groupErrors != 0)
        reportFailedGroup(memory, tally, *groupErrors);
    signReceipt(tally, launch, work, 1);
}
