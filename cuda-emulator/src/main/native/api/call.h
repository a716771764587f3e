// What every function of the runtime API has in common: one lock, and a GPU's way with errors.
#pragma once

#include "device/contract.h"
#include "generated/device.h"

#include <cuda_runtime_api.h>
#include <string>

namespace cudabeans {

namespace attribute {
#define CB_CONSTANT(name, value) constexpr int name = value;
CB_ATTRIBUTES(CB_CONSTANT)
#undef CB_CONSTANT
} // namespace attribute

// Ends the API call with an error unless the condition holds.
void require(bool condition, cudaError_t error = cudaErrorInvalidValue);

// Whether a call fails once a kernel has faulted, as all do that need the device's context.
// A call that needs NO_DRIVER, unlike the others, does not start the driver either.
enum class Needs { CONTEXT, NOTHING, NO_DRIVER };

bool driverHasStarted();

// Takes the driver's number for it, which is also the runtime's.
int deviceAttribute(int which);

cudaError_t runCall(Needs needs, void (*invoke)(void *), void *body);

template <typename Body> cudaError_t call(Body body, Needs needs = Needs::CONTEXT) {
    return runCall(
        needs, [](void *erased) { (*static_cast<Body *>(erased))(); }, &body);
}

template <typename T, typename Value> void give(T *result, Value value) {
    require(result != nullptr);
    *result = value;
}

inline u64 addressOf(const void *pointer) {
    return reinterpret_cast<u64>(pointer);
}

// Work is done when it is submitted, but the host learns of a fault, and sees what kernels printed,
// only where it would wait for a GPU.
void noteFault(cudaError_t error);
bool hasFaulted();
void synchronize();

// Not even a reset makes the device usable again after a fault.
void noteReset();

// Keeps a message to print at exit, unless the program asks for the last error before then.
void noteUncheckedLaunch(const std::string &message);

// Rejects a stream that does not exist.
void requireStream(cudaStream_t stream);

// Keeps the time spent compiling kernels out of what events measure.
void excludeFromEventTimes(u64 nanoseconds);

void destroyStreamsAndEvents();

struct Limits {
    size_t stackBytes = 1 << 10;
    size_t printfBytes = 1 << 20;
    size_t heapBytes = 8 << 20;
};
extern Limits limits;

} // namespace cudabeans
