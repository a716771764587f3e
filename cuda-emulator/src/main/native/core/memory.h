// Device, managed and pinned memory, in the two views that device/contract.h describes.
#pragma once

#include "device/contract.h"

namespace cudabeans {

enum class MemoryKind { DEVICE, MANAGED, PINNED };

// Who may free it: the host API, a kernel's free(), a stream or graph, or nobody.
enum class Owner { HOST, KERNEL, STREAM, MODULE };

struct Allocation {
    u64 address, bytes;
    MemoryKind kind;
    Owner owner;
};

inline bool inDeviceRange(u64 address) {
    return address - CB_DEVICE_START < CB_DEVICE_SPAN;
}

// Where a kernel finds the bytes of an address.
inline char *backingOf(u64 address) {
    return reinterpret_cast<char *>(address - CB_VIEW_DISTANCE);
}

// Any thread may call the functions below. This one returns 0 if there is no room.
u64 allocate(u64 bytes, MemoryKind kind, Owner owner, u64 alignment = 1);
void release(const Allocation &allocation);
void releaseAt(u64 address);
void releaseAllButVariables();

// Fails unless an allocation of device memory starts at the address and has that owner.
bool handOver(u64 address, Owner from, Owner to);

// The allocation that holds an address, or null.
const Allocation *allocationAt(u64 address);

// The last allocation that starts at or before an address, or null.
const Allocation *allocationBefore(u64 address);

u64 freeDeviceBytes();

// Reserves addresses for shared or local memory, of which a part is also mapped where its generic
// addresses are, so that a debugger can follow a kernel's pointers. Returns null if it cannot.
char *reserveForDebugger(u64 bytes, u64 mirroredStart, u64 mirroredBytes);

// The heap of malloc() in kernels.
u64 allocateFromHeap(u64 bytes, u64 heapBytes);
bool releaseToHeap(u64 address);

} // namespace cudabeans
