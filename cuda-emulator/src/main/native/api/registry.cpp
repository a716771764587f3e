#include "api/registry.h"

#include "core/queue.h"
#include "core/report.h"
#include "executor/debugger.h"
#include "executor/launch.h"
#include "executor/signals.h"

namespace cudabeans {
namespace {

struct HostVariable {
    Module *module;
    std::string name;
    size_t bytes;
    bool managed; // if so, it is listed under the host's pointer to it
};

struct Registry {
    std::map<const void *, Module *> modules; // by handle
    // A kernel outlives its entry, since a launch of it may still be waiting.
    std::map<const void *, Kernel *> kernels;
    std::map<std::pair<Module *, std::string>, Kernel *> kernelsByName;
    std::map<const void *, HostVariable> variables;
};

Registry &registry() {
    static Registry *only = new Registry;
    return *only;
}

Module *moduleOf(void **handle) {
    return reinterpret_cast<Module *>(handle);
}

const Module *ownerOf(const Kernel *kernel) {
    return kernel->module;
}

const Module *ownerOf(const HostVariable &variable) {
    return variable.module;
}

template <typename Entries> void forgetEntriesOf(const Module *module, Entries &entries) {
    for (auto entry = entries.begin(); entry != entries.end();) {
        entry = ownerOf(entry->second) == module ? entries.erase(entry) : std::next(entry);
    }
}

Kernel &kernelNamed(Module *module, const std::string &name) {
    Kernel *&kernel = registry().kernelsByName[{module, name}];
    kernel = kernel == nullptr ? new Kernel{module, name} : kernel;
    return *kernel;
}

const HostVariable &variableOf(const void *hostAddress) {
    auto found = registry().variables.find(hostAddress);
    if (found != registry().variables.end()) {
        return found->second;
    }
    // The host knows a managed variable by its real address.
    for (const auto &[pointer, variable] : registry().variables) {
        if (variable.managed && *static_cast<void *const *>(pointer) == hostAddress) {
            return variable;
        }
    }
    require(false, cudaErrorInvalidSymbol);
    __builtin_unreachable();
}

Kernel &loaded(Kernel &kernel) {
    if (kernel.code == nullptr) {
        u64 start = nanoseconds();
        kernel.code =
            kernel.forDebugger != nullptr ? kernel.forDebugger : kernel.module->kernel(kernel.name);
        kernel.module->variables();
        noteCompilationSince(start);
        // ptxas rejects this in a GPU build, but does not run in ours.
        if (kernel.code->static_shared_bytes > attribute::MAX_SHARED_MEMORY_PER_BLOCK) {
            giveUp(format("kernel %s declares %llu bytes of shared memory, and a GPU allows %d",
                          readableName(kernel.name).c_str(),
                          static_cast<unsigned long long>(kernel.code->static_shared_bytes),
                          attribute::MAX_SHARED_MEMORY_PER_BLOCK));
        }
    }
    return kernel;
}

} // namespace

Kernel &kernelOf(const void *hostFunction) {
    auto found = registry().kernels.find(hostFunction);
    require(found != registry().kernels.end(), cudaErrorInvalidResourceHandle);
    return loaded(*found->second);
}

const Kernel *kernelAt(Module *module, u64 address) {
    std::string name = module->kernelAt(address);
    return name.empty() ? nullptr : &loaded(kernelNamed(module, name));
}

Symbol symbolOf(const void *hostVariable) {
    const HostVariable &variable = variableOf(hostVariable);
    u64 start = nanoseconds();
    u64 address = variable.module->addressOf(variable.name);
    noteCompilationSince(start);
    require(address != 0, cudaErrorInvalidSymbol);
    return {reinterpret_cast<char *>(address), variable.bytes};
}

u32 highestArchitecture() {
    u32 highest = 0;
    for (const auto &[handle, module] : registry().modules) {
        highest = std::max(highest, module->architecture());
    }
    return highest;
}

void resetModules() {
    for (const auto &[handle, module] : registry().modules) {
        module->reset();
    }
}

} // namespace cudabeans

using namespace cudabeans;

extern "C" {

void **__cudaRegisterFatBinary(void *fatBinary) {
    Module *module = new Module(fatBinary);
    call([&] { registry().modules[module] = module; }, Needs::NO_DRIVER);
    return reinterpret_cast<void **>(module);
}

// A debugger needs the kernels before the program starts, to set breakpoints in them.
void __cudaRegisterFatBinaryEnd(void **handle) {
    if (!isDebugging()) {
        return;
    }
    catchMemoryFaults();
    call(
        [&] {
            for (auto [hostFunction, kernel] : registry().kernels) {
                if (kernel->module == reinterpret_cast<Module *>(handle)) {
                    kernel->forDebugger = kernel->module->kernelForDebugger(kernel->name);
                }
            }
        },
        Needs::NO_DRIVER);
    noteKernelsLoaded();
}

// Its variables stay, since the destructors of static objects may still read managed ones.
void __cudaUnregisterFatBinary(void **handle) {
    call(
        [&] {
            registry().modules.erase(handle);
            forgetEntriesOf(moduleOf(handle), registry().kernels);
            forgetEntriesOf(moduleOf(handle), registry().variables);
        },
        Needs::NO_DRIVER);
}

void __cudaRegisterFunction(void **handle, const char *hostFunction, char *, const char *name, int,
                            uint3 *, uint3 *, dim3 *, dim3 *, int *) {
    call(
        [&] {
            moduleOf(handle)->announce(name);
            registry().kernels.insert({hostFunction, &kernelNamed(moduleOf(handle), name)});
        },
        Needs::NO_DRIVER);
}

void __cudaRegisterVar(void **handle, char *hostVariable, char *, const char *name, int,
                       size_t bytes, int, int) {
    call(
        [&] {
            registry().variables[hostVariable] = {moduleOf(handle), name, bytes, false};
        },
        Needs::NO_DRIVER);
}

void __cudaRegisterManagedVar(void **handle, void **hostPointer, char *, const char *name, int,
                              size_t bytes, int, int) {
    call(
        [&] {
            registry().variables[hostPointer] = {moduleOf(handle), name, bytes, true};
            moduleOf(handle)->bindManaged(name, hostPointer);
        },
        Needs::NO_DRIVER);
}

// Called before the host first touches a managed variable.
char __cudaInitModule(void **handle) {
    return call([&] { moduleOf(handle)->variables(); }, Needs::NOTHING) == cudaSuccess;
}

} // extern "C"
