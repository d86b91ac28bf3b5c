// A stand-in for memory.cl that puts a fault beneath the kernels.
#include "buffer.cl"
#include "layout.h"
#include "simulation_layout.h"

typedef volatile global struct CellFault* Cell;
typedef const global struct Simulation* World;
typedef const global struct FieldFault* Field;

uint mixed(uint x) {
    x = (x ^ (x >> 16)) * 0x7FEB352Du;
    x = (x ^ (x >> 15)) * 0x846CA68Bu;
    return x ^ (x >> 16);
}

uint dice(ulong place, uint salt) {
    return mixed((uint)place ^ mixed(salt + (uint)(place >> 32) * 0x9E3779B1u));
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

// Where the driver cannot tell, groups are dealt out to eight made-up units.
uint unitOf(Memory memory) {
    return realUnit() != 0 ? realUnit() : 1 + dice(memory.group, ((World)memory.hook)->launches) % 8;
}

// The tally lies in the same chips as the tested memory, at an address that no buffer has.
#define TALLY_BASE (1ul << 40)

bool isActive(Memory memory, Field field) {
    return ((World)memory.hook)->nowMilliseconds >= field->onsetMilliseconds &&
           (!field->needsLoad || (memory.work == WorkMemory && memory.rounds != 0)) &&
           (!field->needsStep ||
            (((World)memory.hook)->rested && memory.group < GroupsInStep && memory.base != TALLY_BASE)) &&
           (field->unit == 0 || (field->unit == unitOf(memory) && memory.base != TALLY_BASE));
}

bool reaches(Field field, ulong word, uint value) {
    return word >= field->begin && word < field->end && ((uint)word & field->addressMask) == field->addressValue &&
           (value & field->dataMask) == field->dataValue &&
           (field->weakChance == ~0u || dice(word, ~field->salt) < field->weakChance);
}

uint spoiltWord(Field field, uint value, uint roll) {
    uint flips = field->garbles ? roll : field->flipMask;
    uint left = field->flipOneOf;
    for (uint skipped = left != 0 ? roll % popcount(left) : 0; skipped > 0; --skipped)
        left &= left - 1;
    flips ^= left & -left;
    for (uint byte = 0xFF; byte != 0; byte <<= 8)
        flips ^= popcount(value & byte) < 4 ? field->inversionMask & byte : 0;
    const uint differing = (value ^ value >> 1) & field->bridgedMask;
    flips ^= value & (differing | differing << 1);
    return ((value | field->setMask) & ~field->clearMask) ^ flips;
}

void countSeen(Memory memory, uint number, uint launch) {
    volatile global struct Strikes* strikes = &((global struct Simulation*)memory.hook)->strikes;
    if (strikes->seen[number] >= MostHitsCounted)
        return;
    atomic_inc(&strikes->seen[number]);
    if (atomic_xchg(&strikes->lastLaunch[number], launch + 1) != launch + 1)
        atomic_inc(&strikes->seenLaunches[number]);
}

uint sumOf(uint4 value) {
    return value.x + 3 * value.y + 5 * value.z + 7 * value.w;
}

volatile global struct SpoiltWrite* spoiltWriteAt(Memory memory, uint vector) {
    return &((global struct Simulation*)memory.hook)->spoiltWrites[mixed(vector) % SpoiltWritesKept];
}

__attribute__((noinline)) void noteReadBack(Memory memory, uint vector, uint4 value) {
    volatile global struct SpoiltWrite* write = spoiltWriteAt(memory, vector);
    if (write->vector != vector || write->sum != sumOf(value))
        return;
    const uint field = atomic_xchg(&write->fieldFromOne, 0);
    if (field != 0)
        countSeen(memory, field - 1, write->launch);
}

// Counts the strike, unless the fault was to strike only once and has. Nobody could see one among planted errors.
bool mayStrike(Memory memory, uint number, uint place, uint sum) {
    const World world = (World)memory.hook;
    volatile global struct Strikes* strikes = &((global struct Simulation*)memory.hook)->strikes;
    const Field field = &world->fields[number];
    // The cache serves a line that it fetched wrongly again and again.
    const bool cached = memory.work == WorkCache && field->site == SiteReading;
    if (field->onceFromLaunch != 0) {
        if (memory.planted || world->launches < field->onceFromLaunch)
            return false;
        if (atomic_xchg(&strikes->onceSpent, 1) != 0)
            return cached && strikes->onceVector == place;
        strikes->onceVector = place;
    }
    if (memory.planted || (cached && strikes->hits[number] > 0) || strikes->seen[number] >= MostHitsCounted)
        return true;
    if (strikes->hits[number] < MostHitsCounted)
        atomic_inc(&strikes->hits[number]);
    if (field->site == SiteWriting && memory.base != TALLY_BASE)
        *spoiltWriteAt(memory, place) = (struct SpoiltWrite){place, sum, world->launches, number + 1};
    else
        countSeen(memory, number, world->launches);
    return true;
}

uint4 struck(Memory memory, uint number, uint index, uint lanes, uint4 value) {
    const World world = (World)memory.hook;
    const Field field = &world->fields[number];
    const ulong vector = memory.base + index;
    const uint access = field->site == SiteCache    ? world->launches + mixed((uint)get_global_id(0))
                        : memory.work == WorkCache  ? value.x
                        : memory.base == TALLY_BASE ? mixed(memory.group)
                                                    : world->launches;
    // One roll serves the four words, and picks the one that is hit.
    const uint roll = dice(field->needsStep ? vector / 8 : vector, field->salt + access);
    if ((field->odds != ~0u && roll / 4 >= field->odds) ||
        (field->channels != 0 && dice(vector >> field->stripeShift, field->salt ^ 1) % field->channels != 0) ||
        !isActive(memory, field))
        return value;
    const bool whole = field->odds == ~0u || field->garbles || field->needsStep || field->readFromMask != 0;
    uint words[4];
    uint elsewhere[4];
    vstore4(value, 0, words);
    vstore4(field->readFromMask != 0 ? readLanes(memory.data, index ^ field->readFromMask, lanes) : value, 0,
            elsewhere);
    for (uint lane = 0; lane < 4; ++lane)
        if ((lanes >> lane & 1) && (whole || lane == roll % 4) && reaches(field, vector * 4 + lane, words[lane]))
            words[lane] = spoiltWord(field, elsewhere[lane], mixed(roll + lane + 1));
    const uint4 spoilt = vload4(0, words);
    return any(spoilt != value) && mayStrike(memory, number, (uint)vector, sumOf(spoilt)) ? spoilt : value;
}

// This and the next two are kept out of line, or a CPU's compiler would take half a minute over their many copies.
__attribute__((noinline)) uint4 afterFields(Memory memory, uint site, uint index, uint lanes, uint4 value) {
    _Pragma("unroll 1") for (uint number = 0; number < FieldCount; ++number) {
        const uint own = ((World)memory.hook)->fields[number].site;
        if (own == site || (own == SiteCache && site == SiteReading && memory.work == WorkCache))
            value = struck(memory, number, index, lanes, value);
    }
    return value;
}

__attribute__((noinline)) uint4 afterCell(Memory memory, uint index, uint lanes, uint4 value) {
    const Cell cell = (Cell)memory.hook;
    uint words[4];
    vstore4(value, 0, words);
    for (uint lane = 0; lane < 4; ++lane) {
        const ulong word = (memory.base + index) * 4 + lane;
        if ((lanes >> lane & 1) && (word == cell->victim || (cell->defect == CellAliased && word == cell->aggressor)))
            words[lane] = readVictim(cell);
    }
    return vload4(0, words);
}

__attribute__((noinline)) void noteWrites(Memory memory, uint index, uint lanes, uint4 value) {
    const Cell cell = (Cell)memory.hook;
    uint words[4];
    vstore4(value, 0, words);
    for (uint lane = 0; lane < 4; ++lane) {
        const ulong word = (memory.base + index) * 4 + lane;
        if ((lanes >> lane & 1) && word == cell->victim)
            writeVictim(cell, words[lane]);
        if ((lanes >> lane & 1) && word == cell->aggressor)
            writeAggressor(cell, words[lane]);
        if (cell->immediate)
            holdState(cell);
    }
}

bool holdsCell(World world, ulong vector) {
    return world->cell.defect != CellSound && (vector == world->cell.victim / 4 || vector == world->cell.aggressor / 4);
}

bool hasSite(World world, uint site) {
    return world->fields[0].site == site || world->fields[1].site == site;
}

uint4 load(Memory memory, uint index, uint lanes) {
    const World world = (World)memory.hook;
    uint4 value = readLanes(memory.data, index, lanes);
    if (hasSite(world, SiteWriting) && lanes == AllLanes && !memory.planted)
        noteReadBack(memory, (uint)(memory.base + index), value);
    if (holdsCell(world, memory.base + index))
        value = afterCell(memory, index, lanes, value);
    return hasSite(world, SiteReading) || memory.work == WorkCache
               ? afterFields(memory, SiteReading, index, lanes, value)
               : value;
}

void store(Memory memory, uint index, uint lanes, uint4 value) {
    const World world = (World)memory.hook;
    const uint4 meant = value;
    const uint site = lanes > AllLanes && hasSite(world, SiteNarrowWriting) ? SiteNarrowWriting : SiteWriting;
    if (hasSite(world, site))
        value = afterFields(memory, site, index, lanes, value);
    // A fault can spoil the bytes that a narrow store should leave alone.
    writeLanes(memory.data, index, any(value != meant) ? lanes & AllLanes : lanes, value);
    if (holdsCell(world, memory.base + index))
        noteWrites(memory, index, lanes, value);
}

__attribute__((noinline)) uint afterSlips(Memory memory, uint value) {
    const World world = (World)memory.hook;
    for (uint number = 0; number < FieldCount; ++number) {
        const Field field = &world->fields[number];
        const uint roll = dice(get_global_id(0), field->salt + world->launches + value);
        if (field->site == (memory.work == WorkLocalMemory ? SiteLocalMemory : SiteArithmetic) && roll < field->odds &&
            isActive(memory, field) && mayStrike(memory, number, 0, 0))
            value ^= 1u << mixed(roll) % 32;
    }
    return value;
}

uint computed(Memory memory, uint value) {
    const World world = (World)memory.hook;
    return hasSite(world, SiteArithmetic) || hasSite(world, SiteLocalMemory) ? afterSlips(memory, value) : value;
}

// Puts a transfer through the faults of the link and of the memory: a download into `copy`, an upload where it lies.
kernel void carry(global uint4* data, global uint* hook, ulong base, uint first, global uint4* copy, uint downloads) {
    const Memory memory = {data, base, hook, WorkMemory, 0, (uint)get_group_id(0), 0};
    const uint index = first + (uint)get_global_id(0);
    if (downloads)
        copy[get_global_id(0)] = afterFields(memory, SiteLink, index, AllLanes, load(memory, index, AllLanes));
    else
        store(memory, index, AllLanes, afterFields(memory, SiteLink, index, AllLanes, data[index]));
}

// Writes the tally, of which `before` is a copy, to the chips and reads it back. While a batch runs, only the lines
// that are counted in are read; at its end all are, and cross the link. `visit` tells one call from the next.
kernel void strikeTally(global uint4* before, global uint* hook, global uint4* tally, uint visit, uint fetches,
                        uint sparesReceipts) {
    const Memory memory = {before, TALLY_BASE, hook, WorkMemory, 0, visit, 0};
    const uint index = (uint)get_global_id(0);
    const uint stripeVectors = sizeof(struct Stripe) / 16;
    const global struct Stripe* stripe = (global struct Stripe*)before + index / stripeVectors;
    uint lanes = AllLanes;
    for (uint lane = 0; lane < 4 && sparesReceipts && index < StripeCount * stripeVectors; ++lane) {
        const global uint* word = (global uint*)(before + index) + lane;
        lanes ^= word == &stripe->receipt || word == &stripe->vectorsDone ? 1u << lane : 0;
    }
    uint4 value = afterFields(memory, SiteWriting, index, lanes, before[index]);
    if (fetches || dice(index / 8, visit) % 2 == 0)
        value = afterFields(memory, SiteReading, index, lanes, value);
    tally[index] = fetches ? afterFields(memory, SiteLink, index, lanes, value) : value;
}

// Runs between launches. A coupling is lost if its launch also rewrote the victim: that is the worst legal order.
kernel void settle(global struct Simulation* world, uint nowMilliseconds, uint rested) {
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
    world->rested = rested;
    ++world->launches;
}
