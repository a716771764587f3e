// The device code of one translation unit or, with separable compilation, of one device link.
#pragma once

#include "core/compiler.h"
#include "core/fatbinary.h"

#include <map>
#include <vector>

namespace cudabeans {

class Module {
public:
    // Takes what nvcc passes to __cudaRegisterFatBinary. Nothing is checked before it is needed.
    explicit Module(const void *fatBinary);

    // The compute capability that the PTX is for, as in 80.
    u32 architecture() const;

    // Takes the name of each kernel that the start-up code registers.
    void announce(const std::string &name);

    const cb_kernel *kernel(const std::string &name);

    // Null if the kernel has nothing to stop at, or cannot run.
    const cb_kernel *kernelForDebugger(const std::string &name);

    // The addresses of its variables, which the first call allocates and initialises.
    const u64 *variables();

    // Returns 0 if the PTX has no such variable.
    u64 addressOf(const std::string &variable);

    // Asks for the address of a __managed__ variable to be stored in the host's pointer to it.
    void bindManaged(const std::string &variable, void **hostPointer);

    // The name of the kernel that a function pointer in device code leads to, or empty.
    std::string kernelAt(u64 address);

    // Gives the variables their initial values again.
    void reset();

    const Ptx &ptx();

private:
    void load(bool allocating);

    std::vector<Unit> units;
    bool linksDeviceRuntime = false;
    Ptx readPtx;
    bool loaded = false;
    std::vector<u64> addresses;
    std::map<std::string, u64> addressesByName;
    std::multimap<std::string, void **> managed;
    std::map<u64, std::string> kernelsByAddress;
};

} // namespace cudabeans
