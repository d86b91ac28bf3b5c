// The least that a kernel can do to move the bytes: no hash, no receipt, no tally.

kernel void fill(global uint4* data, global uint* wrong, uint key) {
    const uint i = get_global_id(0);
    data[i] = i ^ key;
}

kernel void check(global uint4* data, global uint* wrong, uint key) {
    const uint i = get_global_id(0);
    if (any(data[i] != (i ^ key)))
        atomic_inc(wrong);
}

kernel void checkAndFill(global uint4* data, global uint* wrong, uint key) {
    const uint i = get_global_id(0);
    if (any(data[i] != (i ^ key)))
        atomic_inc(wrong);
    data[i] = i ^ (key + 1);
}
