// The kernels reach tested memory through load and store alone, so a stand-in for this file can put faults beneath
// them.
#include "buffer.cl"

uint4 load(Memory memory, uint index, uint lanes) {
    return readLanes(memory.data, index, lanes);
}

void store(Memory memory, uint index, uint lanes, uint4 value) {
    writeLanes(memory.data, index, lanes, value);
}

// Results of arithmetic, and reads of local memory, pass through here, so that a stand-in can spoil them.
uint computed(Memory memory, uint value) {
    (void)memory;
    return value;
}

uint unitOf(Memory memory) {
    (void)memory;
    return realUnit();
}
