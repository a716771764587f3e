// The kernels and variables that nvcc's start-up code announces, by their host addresses.
#pragma once

#include "api/call.h"
#include "core/module.h"
#include "core/upgrade.h"

namespace cudabeans {

struct Kernel {
    Module *module;
    std::string name;
    const cb_kernel *code = nullptr;
    const cb_kernel *forDebugger = nullptr;
    int maxDynamicSharedBytes = -1; // until the program sets it
    int preferredCarveout = -1;
    mutable std::map<u32, Upgrade *> upgrades = {}; // by the shape of a block

    Upgrade &upgradeFor(dim3 block) const {
        Upgrade *&upgrade = upgrades[block.x | block.y << 11 | block.z << 22];
        upgrade = upgrade != nullptr
                      ? upgrade
                      : new Upgrade(module->ptx(), name, {block.x, block.y, block.z});
        return *upgrade;
    }

    u64 dynamicSharedLimit() const {
        return maxDynamicSharedBytes >= 0
                   ? maxDynamicSharedBytes
                   : attribute::MAX_SHARED_MEMORY_PER_BLOCK - code->static_shared_bytes;
    }

    u64 threadLimit() const {
        u64 bound = u64(code->largest_block.x) * code->largest_block.y * code->largest_block.z;
        return bound != 0 && bound < attribute::MAX_THREADS_PER_BLOCK
                   ? bound
                   : attribute::MAX_THREADS_PER_BLOCK;
    }
};

// Returns the kernel with its code loaded.
Kernel &kernelOf(const void *hostFunction);

// The same for a function pointer in the module's device code. Null if that is no kernel's.
const Kernel *kernelAt(Module *module, u64 address);

struct Symbol {
    char *address;
    size_t bytes;
};

Symbol symbolOf(const void *hostVariable);

// The highest compute capability that the program was compiled for, as in 80.
u32 highestArchitecture();

void resetModules();

} // namespace cudabeans
