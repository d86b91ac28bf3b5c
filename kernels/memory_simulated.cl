// A stand-in for memory.cl that puts a fault beneath the kernels.
#include "buffer.cl"
#include "layout.h"
#include "simulation_layout.h"

typedef volatile global struct CellFault* Cell;
typedef const global struct Simulation* World;

uint dice(ulong word, uint salt) {
    ulong x = (word ^ upsample(salt, salt)) * 0x9E3779B97F4A7C15ul;
    x = (x ^ (x >> 29)) * 0xD1342543DE82EF95ul;
    return (uint)((x ^ (x >> 31)) >> 16);
}

bool bitIs(uint value, uint mask, uint level) {
    return ((value ^ level) & mask) == 0;
}

void forceVictim(Cell cell) {
    cell->victimValue = bitselect(cell->victimValue, cell->level, cell->victimMask);
}

void couple(Cell cell) {
    if (cell->defect == CellInverting)
        cell->victimValue ^= cell->victimMask;
    if (cell->defect == CellForcing)
        forceVictim(cell);
}

void holdState(Cell cell) {
    if (cell->defect == CellState && bitIs(cell->aggressorValue, cell->aggressorMask, cell->trigger))
        forceVictim(cell);
}

uint readVictim(Cell cell) {
    const uint value = cell->victimValue;
    const bool atLevel = bitIs(value, cell->victimMask, cell->level);
    if (cell->defect == CellStuck)
        return bitselect(value, cell->level, cell->victimMask);
    if (cell->defect == CellBadRead && atLevel && cell->readsBeforeBadRead-- == 0)
        return value ^ cell->victimMask;
    if ((cell->defect == CellReadDisturb || cell->defect == CellDeceptiveRead) && atLevel)
        cell->victimValue = value ^ cell->victimMask;
    return cell->defect == CellReadDisturb ? cell->victimValue : value;
}

void writeVictim(Cell cell, uint value) {
    const bool wasAtLevel = bitIs(cell->victimValue, cell->victimMask, cell->level);
    const bool staysAtLevel = wasAtLevel && bitIs(value, cell->victimMask, cell->level);
    // Within one word, the worst case is a write that wins whenever it changes the victim bit itself.
    cell->victimWritten = cell->victim != cell->aggressor || ((cell->victimValue ^ value) & cell->victimMask) != 0;
    cell->victimValue = value;
    if (cell->defect == CellTransition && wasAtLevel)
        forceVictim(cell);
    if (cell->defect == CellWriteDisturb && staysAtLevel)
        cell->victimValue = value ^ cell->victimMask;
}

void writeAggressor(Cell cell, uint value) {
    const bool triggers = !bitIs(cell->aggressorValue, cell->aggressorMask, cell->trigger) &&
                          bitIs(value, cell->aggressorMask, cell->trigger);
    cell->aggressorValue = value;
    if (cell->defect == CellAliased)
        cell->victimValue = value;
    else if (triggers && cell->immediate)
        couple(cell);
    else if (triggers)
        cell->triggered = 1;
}

bool fieldHits(World world, ulong word) {
    const struct FieldFault field = world->field;
    if (word < field.begin || word >= field.end || ((uint)word & field.addressMask) != field.addressValue ||
        world->nowMilliseconds < field.onsetMilliseconds)
        return false;
    // A fault that comes with heat spreads as the run goes on.
    const uint growth = field.onsetMilliseconds ? min(world->nowMilliseconds / field.onsetMilliseconds, 4u) : 1;
    return field.chance == ~0u || dice(word, field.salt + field.transient * world->launches) <= field.chance * growth;
}

// Where the driver cannot tell, groups are dealt out to eight made-up units.
uint unitOf(Memory memory) {
    return realUnit() != 0 ? realUnit() : 1 + dice(memory.group, ((World)memory.hook)->launches) % 8;
}

void noteWrite(Cell cell, ulong word, uint value);

uint faultyWord(Memory memory, ulong word, uint value) {
    const World world = (World)memory.hook;
    const Cell cell = (Cell)memory.hook;
    if (world->cell.defect != CellSound &&
        (word == world->cell.victim ? value != cell->storedAtVictim
                                    : word == world->cell.aggressor && value != cell->storedAtAggressor))
        noteWrite(cell, word, value);
    if (world->cell.defect != CellSound &&
        (word == world->cell.victim || (world->cell.defect == CellAliased && word == world->cell.aggressor)))
        value = readVictim(cell);
    if (fieldHits(world, word))
        value = ((value | world->field.setMask) & ~world->field.clearMask) ^ world->field.flipMask;
    if (world->field.strayChance != 0 &&
        dice(word, ~(world->field.salt + world->launches)) < world->field.strayChance &&
        (world->field.badUnit == 0 || world->field.badUnit == unitOf(memory)) &&
        (!world->field.needsLoad || memory.rounds != 0))
        value ^= 1u << dice(word, world->field.salt) % 32;
    return value;
}

void noteWrite(Cell cell, ulong word, uint value) {
    if (word == cell->victim)
        cell->storedAtVictim = value;
    if (word == cell->aggressor)
        cell->storedAtAggressor = value;
    if (word == cell->victim)
        writeVictim(cell, value);
    if (word == cell->aggressor)
        writeAggressor(cell, value);
    if (cell->immediate)
        holdState(cell);
}

bool holdsCell(World world, ulong vector) {
    return vector == world->cell.victim / 4 || vector == world->cell.aggressor / 4;
}

// These two are kept out of line, or a CPU's compiler would take half a minute over their many copies.
__attribute__((noinline)) uint4 faultyVector(Memory memory, uint index, uint lanes) {
    const World world = (World)memory.hook;
    const ulong vector = memory.base + index;
    const uint source = fieldHits(world, vector * 4) ? index ^ world->field.readFromMask : index;
    uint words[4];
    vstore4(readLanes(memory.data, source, lanes), 0, words);
    for (uint lane = 0; lane < 4; ++lane)
        if (lanes >> lane & 1)
            words[lane] = faultyWord(memory, vector * 4 + lane, words[lane]);
    return vload4(0, words);
}

__attribute__((noinline)) void noteWrites(Memory memory, uint index, uint lanes, uint4 value) {
    uint words[4];
    vstore4(value, 0, words);
    for (uint lane = 0; lane < 4; ++lane)
        if (lanes >> lane & 1)
            noteWrite((Cell)memory.hook, (memory.base + index) * 4 + lane, words[lane]);
}

uint4 load(Memory memory, uint index, uint lanes) {
    const World world = (World)memory.hook;
    const ulong vector = memory.base + index;
    // What stays in the cache never meets a fault of the memory.
    if (memory.work == WorkCache)
        return readLanes(memory.data, index, lanes) ^
               (uint4)(world->field.cacheFails && dice(vector, world->field.salt) % 32 == 0, 0, 0, 0);
    return world->field.end == 0 && !holdsCell(world, vector) ? readLanes(memory.data, index, lanes)
                                                              : faultyVector(memory, index, lanes);
}

void store(Memory memory, uint index, uint lanes, uint4 value) {
    writeLanes(memory.data, index, lanes, value);
    if (holdsCell((World)memory.hook, memory.base + index))
        noteWrites(memory, index, lanes, value);
}

uint computed(Memory memory, uint value) {
    const World world = (World)memory.hook;
    const uint roll = dice(get_global_id(0), world->field.salt + world->launches);
    const bool often = roll < 1u << 26;
    const bool slips = memory.work == WorkMemory ? roll < world->field.arithmeticChance
                       : memory.work == WorkLocalMemory
                           ? often && world->field.localMemoryFails
                           : often && (world->field.arithmeticChance != 0 || world->field.badUnit == unitOf(memory));
    return slips ? value ^ (1u << roll % 32) : value;
}

// Runs between launches. A coupling is lost if its launch also rewrote the victim: that is the worst legal order.
kernel void settle(global struct Simulation* world, uint nowMilliseconds) {
    const Cell cell = &world->cell;
    if (cell->triggered && !cell->victimWritten)
        couple(cell);
    holdState(cell);
    if (cell->victimWritten)
        cell->writtenAtMilliseconds = world->nowMilliseconds;
    if (cell->defect == CellFading && nowMilliseconds - cell->writtenAtMilliseconds >= cell->fadeMilliseconds)
        forceVictim(cell);
    cell->triggered = 0;
    cell->victimWritten = 0;
    world->nowMilliseconds = nowMilliseconds;
    ++world->launches;
}
