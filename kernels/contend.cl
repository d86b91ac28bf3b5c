// Half of the groups read one place over and over, and the others another. It only measures time, so it does not go
// through load and store. See engine/diagnosis/channels.h.
kernel void contend(global uint* first, uint firstWord, global uint* second, uint secondWord, global uint* sink) {
    volatile global uint* word =
        (get_group_id(0) & 1 ? first + firstWord : second + secondWord) + (get_local_id(0) & 7);
    uint sum = 0;
    for (uint i = 0; i < 32; ++i)
        sum += *word + *word + *word + *word;
    // A multiple of 128 never matches, but the compiler has to keep the reads.
    if (sum == 1)
        *sink = sum;
}
