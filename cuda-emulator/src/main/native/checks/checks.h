// What the rest of the runtime tells the checks. Call none of it unless "checking" is set.
#pragma once

#include "core/memory.h"

#include <string>

namespace cudabeans {

// Whether CUDABEANS_CHECK is set.
extern const bool checking;

// A line of the program, by a number. Zero is none.
using Place = u32;

// The line of the user's host code that led to this call.
Place placeOfHostCall();

void noteAllocation(const Allocation &allocation);
void noteRelease(u64 address);

// A graph or a stream may keep memory that the program has given back, which is no leak.
void noteOwed(u64 address, bool owed);

// For memory that holds values from its start. What has no name is the runtime's own, and no leak.
void noteInitialized(u64 address, const std::string &name);

// These take what backingOf gives, or a host pointer.
void noteWritten(const void *start, u64 bytes);
void noteCopied(const void *to, const void *from, u64 bytes);

// For a copy to the host that is about to run.
void checkCopyOut(const void *from, u64 bytes, Place call);

// Prints what has been found since the last time, and gives the text of the last, if any.
std::string publishFreshFinding();

// For the handler of a fault in host code. Fails if the address was never device memory.
bool reportHostAccess(u64 address, const void *instruction);

// Reports a kernel's fault as a finding. Fails if it is not of a kind that the checks name.
bool reportFault(cb_fault kind, const std::string &where, Place launch, const std::string &text);

} // namespace cudabeans
