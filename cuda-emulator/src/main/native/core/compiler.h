// From PTX to loaded code: through the cache or, failing that, the compiler JVM and the host
// compiler.
#pragma once

#include "device/contract.h"

#include <string>

namespace cudabeans {

struct Ptx {
    std::string units; // as in a request to the compiler
    std::string digest;
};

// These end the program if they fail.
std::string variableImageOf(const Ptx &ptx);
const cb_kernel *loadKernel(const Ptx &ptx, const std::string &name);

// The same with the kernel's own debug information. Null if there is none to be had.
const cb_kernel *loadForDebugger(const Ptx &ptx, const std::string &name);

// Leaves in the cache the kernel's code for the warp executor, or the reason why it has none.
void compileForWarps(const Ptx &ptx, const std::string &name, const std::string &variant);

// Null if the cache has the reason, or nothing.
const cb_kernel *cachedVariant(const Ptx &ptx, const std::string &name, const std::string &variant,
                               std::string &obstacle);

std::string runtimeFolder();

} // namespace cudabeans
