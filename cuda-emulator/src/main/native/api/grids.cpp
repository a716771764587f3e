// The runtime API that kernels call. No kernel can wait for one that it launches, so children run
// once their parent has ended, one at a time and in order, which honours every stream and event.
#include "api/grids.h"

#include "api/copies.h"
#include "api/faults.h"
#include "core/memory.h"
#include "core/report.h"

#include <cstring>
#include <list>
#include <mutex>

namespace cudabeans {
namespace {

constexpr size_t MAX_CHILD_PARAMETER_BYTES = 4096;
constexpr u64 TAIL_LAUNCH_STREAM = 3;

// The arguments of one call, as the kernel passed them.
class Arguments {
public:
    explicit Arguments(u8 *const *places) : places(places) {}

    template <typename T> T next() {
        T value;
        memcpy(static_cast<void *>(&value), *places++, sizeof value);
        return value;
    }

    template <typename T> u64 answerThrough(T value) {
        char *place = backingOf(next<u64>());
        memcpy(place, &value, sizeof value);
        if (checking) {
            noteWritten(place, sizeof value);
        }
        return cudaSuccess;
    }

private:
    u8 *const *places;
};

u64 visibleToKernels(const void *hostPointer) {
    return addressOf(hostPointer) + CB_VIEW_DISTANCE;
}

// A launch or, if there is an operation, a copy or a fill.
struct Child {
    Module *module = nullptr;
    u64 function = 0;
    Shape shape = {};
    Parameters parameters;
    OperationPointer operation;
};

class Family : public DeviceRuntime {
public:
    explicit Family(Module *module) : module(module) {}

    u64 call(const char *name, u32 count, u8 *const *arguments, u32 &lastError) override;

    u64 parameterBuffer(Arguments &in) {
        Child child;
        child.module = module;
        child.function = in.next<u64>();
        child.shape = {in.next<dim3>(), in.next<dim3>(), in.next<u32>()};
        child.parameters.resize(MAX_CHILD_PARAMETER_BYTES / sizeof(ParameterLine));
        u64 buffer = visibleToKernels(child.parameters.data());
        std::lock_guard<std::mutex> guard(lock);
        prepared[buffer] = std::move(child);
        return buffer;
    }

    u64 launch(Arguments &in) {
        std::unique_lock<std::mutex> guard(lock);
        auto entry = prepared.extract(in.next<u64>());
        guard.unlock();
        if (entry.empty()) {
            return cudaErrorInvalidValue;
        }
        if (objectionTo(entry.mapped().shape).error != cudaSuccess) {
            return cudaErrorInvalidConfiguration;
        }
        return add(std::move(entry.mapped()), in.next<u64>());
    }

    template <typename Kind, typename Description> u64 add(Description wanted, u64 stream) {
        Child child;
        cudaError_t error =
            cudabeans::call([&] { child.operation = std::make_shared<Kind>(wanted); });
        return error != cudaSuccess ? u64(error) : add(std::move(child), stream);
    }

    u64 copy(Arguments &in) {
        void *to = in.next<void *>(), *from = in.next<void *>();
        size_t bytes = in.next<size_t>();
        cudaMemcpy3DParms wanted = linearCopy(to, from, bytes, in.next<cudaMemcpyKind>());
        return add<Copy>(wanted, in.next<u64>());
    }

    u64 fill(Arguments &in) {
        cudaMemsetParams wanted = {in.next<void *>(), 0, u8(in.next<int>()), 1,
                                   in.next<size_t>(), 1};
        return add<Fill>(wanted, in.next<u64>());
    }

    std::list<Child> children, tail;

private:
    u64 add(Child child, u64 stream) {
        std::lock_guard<std::mutex> guard(lock);
        (stream == TAIL_LAUNCH_STREAM ? tail : children).push_back(std::move(child));
        return cudaSuccess;
    }

    Module *const module;
    std::mutex lock;
    std::map<u64, Child> prepared;
};

struct DeviceFunction {
    const char *name;
    u32 arguments;
    u64 (*answer)(Family &, Arguments &);
    bool givesError = true;
};

u64 nothingToDo(Family &, Arguments &) {
    return cudaSuccess;
}

u64 giveHandle(Family &, Arguments &in) {
    return in.answerThrough(TAIL_LAUNCH_STREAM + 0x1000);
}

u64 allocateOnDevice(Family &, Arguments &in) {
    Arguments result = in;
    in.next<u64>();
    u64 address = allocateFromHeap(in.next<u64>(), limits.heapBytes);
    result.answerThrough(address);
    return address == 0 ? cudaErrorMemoryAllocation : cudaSuccess;
}

u64 freeOnDevice(Family &, Arguments &in) {
    u64 address = in.next<u64>();
    return address == 0 || releaseToHeap(address) ? cudaSuccess : cudaErrorInvalidValue;
}

// Asks the host's function of the same name, which has a result and then one argument.
template <typename Result, typename Ask> u64 askHost(Arguments &in, Ask ask) {
    Arguments place = in;
    in.next<u64>();
    Result result = {};
    cudaError_t error = ask(&result);
    return error != cudaSuccess ? u64(error) : place.answerThrough(result);
}

u64 attributeOnDevice(Family &, Arguments &in) {
    return askHost<int>(in, [&](int *value) {
        auto which = in.next<cudaDeviceAttr>();
        return cudaDeviceGetAttribute(value, which, in.next<int>());
    });
}

u64 limitOnDevice(Family &, Arguments &in) {
    return askHost<size_t>(
        in, [&](size_t *value) { return cudaDeviceGetLimit(value, in.next<cudaLimit>()); });
}

// The handle of a condition is the address of its value.
u64 setCondition(Family &, Arguments &in) {
    Arguments place = in;
    in.next<u64>();
    return place.answerThrough(in.next<u32>());
}

const DeviceFunction DEVICE_FUNCTIONS[] = {
    {"GetParameterBufferV2", 4, [](Family &f, Arguments &in) { return f.parameterBuffer(in); },
     false},
    {"LaunchDeviceV2", 2, [](Family &f, Arguments &in) { return f.launch(in); }},
    {"MemcpyAsync", 5, [](Family &f, Arguments &in) { return f.copy(in); }},
    {"MemsetAsync", 4, [](Family &f, Arguments &in) { return f.fill(in); }},
    {"StreamCreateWithFlags", 2, giveHandle},
    {"EventCreateWithFlags", 2, giveHandle},
    {"StreamDestroy", 1, nothingToDo},
    {"EventDestroy", 1, nothingToDo},
    {"EventRecord", 2, nothingToDo},
    {"EventRecordWithFlags", 3, nothingToDo},
    {"StreamWaitEvent", 3, nothingToDo},
    {"Malloc", 2, allocateOnDevice},
    {"Free", 1, freeOnDevice},
    {"DeviceGetAttribute", 3, attributeOnDevice},
    {"DeviceGetLimit", 2, limitOnDevice},
    {"GetDevice", 1, [](Family &, Arguments &in) { return in.answerThrough(0); }},
    {"GetDeviceCount", 1, [](Family &, Arguments &in) { return in.answerThrough(1); }},
    {"RuntimeGetVersion", 1,
     [](Family &, Arguments &in) { return in.answerThrough(CUDART_VERSION); }},
    {"GetErrorString", 1,
     [](Family &, Arguments &in) {
         return visibleToKernels(cudaGetErrorString(in.next<cudaError_t>()));
     },
     false},
    {"GetErrorName", 1,
     [](Family &, Arguments &in) {
         return visibleToKernels(cudaGetErrorName(in.next<cudaError_t>()));
     },
     false},
    {"GraphSetConditional", 2, setCondition},
};

u64 Family::call(const char *name, u32 count, u8 *const *arguments, u32 &lastError) {
    if (bool clears = strcmp(name, "GetLastError") == 0;
        clears || strcmp(name, "PeekAtLastError") == 0) {
        u32 error = lastError;
        lastError = clears ? 0 : error;
        return error;
    }
    for (const DeviceFunction &function : DEVICE_FUNCTIONS) {
        if (strcmp(name, function.name) == 0 && count == function.arguments) {
            Arguments in(arguments);
            u64 result = function.answer(*this, in);
            lastError = function.givesError && result != cudaSuccess ? result : lastError;
            return result;
        }
    }
    giveUp(format("a kernel called cuda%s, which the emulator supports only on the host", name));
}

// Returns what the grid has launched, in the order in which to run it.
std::list<Child> runGrid(const Kernel &kernel, Upgrade &upgrade, const Shape &shape,
                         Parameters &parameters, bool cooperative, Place place) {
    static std::atomic<u64> launches;
    Family family(kernel.module);
    Launch launch;
    launch.kernel = kernel.code;
    launch.upgrade = &upgrade;
    launch.variables = kernel.module->variables();
    launch.parameters = reinterpret_cast<u8 *>(parameters.data());
    launch.grid = {shape.grid.x, shape.grid.y, shape.grid.z};
    launch.block = {shape.block.x, shape.block.y, shape.block.z};
    launch.dynamicSharedBytes = shape.sharedBytes;
    launch.stackLimitBytes = limits.stackBytes;
    launch.heapBytes = limits.heapBytes;
    launch.number = ++launches;
    launch.cooperative = cooperative;
    launch.runtime = &family;
    launch.name = kernel.name.c_str();
    launch.place = place;
    execute(launch);
    if (launch.failed) {
        noteFault(explainFault(launch));
    }
    family.children.splice(family.children.end(), family.tail);
    return std::move(family.children);
}

std::list<Child> runChild(Child &child, Place place) {
    if (child.operation != nullptr) {
        child.operation->run();
        return {};
    }
    const Kernel *kernel = nullptr;
    call([&] { kernel = kernelAt(child.module, child.function); }, Needs::NOTHING);
    Objection objection = {cudaErrorInvalidDeviceFunction, "its function pointer is no kernel's"};
    if (kernel != nullptr) {
        objection = objectionTo(child.shape, *kernel);
    }
    if (objection.error != cudaSuccess) {
        report("", "error", "a launch from a kernel did not run: " + objection.reason);
        noteFault(cudaErrorLaunchFailure);
        return {};
    }
    Upgrade *upgrade = nullptr;
    call([&] { upgrade = &kernel->upgradeFor(child.shape.block); }, Needs::NOTHING);
    return runGrid(*kernel, *upgrade, child.shape, child.parameters, false, place);
}

} // namespace

void runWithDescendants(const Kernel &kernel, Upgrade &upgrade, const Shape &shape,
                        Parameters &parameters, bool cooperative, Place place) {
    if (hasFaulted()) {
        return;
    }
    std::list<Child> waiting = runGrid(kernel, upgrade, shape, parameters, cooperative, place);
    while (!waiting.empty() && !hasFaulted()) {
        std::list<Child> next = runChild(waiting.front(), place);
        waiting.pop_front();
        waiting.splice(waiting.begin(), next);
    }
}

} // namespace cudabeans
