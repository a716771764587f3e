// What every function of the runtime API has in common: one lock, and a GPU's way with errors.
#pragma once

#include "checks/checks.h"
#include "device/contract.h"
#include "generated/device.h"

#include <cuda_runtime_api.h>
#include <string>

// Set for the length of one call by its twin in unsupported/functions.cpp.
extern "C" __thread bool cb_default_stream_is_per_thread;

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

template <typename T, typename Value> void giveIfAsked(T *result, Value value) {
    if (result != nullptr) {
        *result = value;
    }
}

template <typename T> T &given(T *argument) {
    require(argument != nullptr);
    return *argument;
}

inline void requireDevice(int device) {
    require(device == 0, cudaErrorInvalidDevice);
}

inline u64 addressOf(const void *pointer) {
    return reinterpret_cast<u64>(pointer);
}

// While one exists, other host threads can make calls.
struct Unlocked {
    Unlocked();
    ~Unlocked();
};

// While one exists, this thread runs a callback of the program, which may make no calls.
struct HostCode {
    HostCode();
    ~HostCode();
};

// For any thread. The host learns of a fault, and sees what kernels printed, only once it waits.
void noteFault(cudaError_t error);
cudaError_t faultError();
inline bool hasFaulted() {
    return faultError() != cudaSuccess;
}
void showOutputAndFault();

// Waits for all streams, as a call must that frees what they may use.
void synchronize();

// Not even a reset makes the device usable again after a fault.
void noteReset();

// Keeps a message to print at exit, unless the program asks for the last error before then.
void noteUncheckedLaunch(const std::string &message);

struct Limits {
    size_t stackBytes = 1 << 10;
    size_t printfBytes = 1 << 20;
    size_t heapBytes = 8 << 20;
    // The rest are only kept.
    size_t pendingLaunches = 2048, fetchGranularity = 64, persistingCacheBytes = 0;
};
extern Limits limits;

} // namespace cudabeans
