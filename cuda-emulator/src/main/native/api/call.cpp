#include "api/call.h"

#include "core/printing.h"
#include "core/queue.h"
#include "core/report.h"
#include "executor/launch.h"

#include <pthread.h>
#include <sched.h>

__thread bool cb_default_stream_is_per_thread;

namespace cudabeans {
namespace {

struct Failure {
    cudaError_t error;
};

pthread_mutex_t apiLock = PTHREAD_MUTEX_INITIALIZER;
thread_local u32 callDepth;
thread_local bool inHostCode;
thread_local cudaError_t lastError = cudaSuccess;
bool driverStarted;
bool forked;
std::atomic<cudaError_t> kernelFault{cudaSuccess};
cudaError_t stickyFault = cudaSuccess;

// Not a plain object, which would be destroyed before the warnings at exit.
std::string *uncheckedLaunch;

__attribute__((destructor)) void warnAtExit() {
    if (forked || pthread_mutex_trylock(&apiLock) != 0) {
        return;
    }
    if (uncheckedLaunch != nullptr) {
        report("", "warning", *uncheckedLaunch + "; the program never checked cudaGetLastError()");
    }
    if (hasDeviceOutput()) {
        report("", "warning",
               "the program ended without waiting for its kernels, so what they printed is lost, "
               "as it would be on a GPU; call cudaDeviceSynchronize() before the end");
    }
    pthread_mutex_unlock(&apiLock);
}

// As with a GPU, a child of a process that has used the device cannot use it.
void startDriver() {
    driverStarted = true;
    pthread_atfork(nullptr, nullptr, [] {
        forked = true;
        abandonQueue();
    });
}

cudaError_t readLastError(bool clears) {
    cudaError_t error = lastError;
    if (error != cudaSuccess && !forked) {
        pthread_mutex_lock(&apiLock);
        delete uncheckedLaunch;
        uncheckedLaunch = nullptr;
        pthread_mutex_unlock(&apiLock);
    }
    lastError = clears ? cudaSuccess : lastError;
    return error;
}

cudaError_t outcomeOf(Needs needs, void (*invoke)(void *), void *body) {
    if (!driverStarted && needs != Needs::NO_DRIVER) {
        startDriver();
    }
    try {
        require(needs != Needs::CONTEXT || !inHostCode, cudaErrorNotPermitted);
        require(needs != Needs::CONTEXT || stickyFault == cudaSuccess, stickyFault);
        invoke(body);
        return cudaSuccess;
    } catch (const Failure &failure) {
        return failure.error;
    } catch (const std::bad_alloc &) {
        return cudaErrorMemoryAllocation;
    }
}

} // namespace

Limits limits;

void require(bool condition, cudaError_t error) {
    if (!condition) {
        throw Failure{error};
    }
}

cudaError_t runCall(Needs needs, void (*invoke)(void *), void *body) {
    if (forked) {
        return needs == Needs::NO_DRIVER ? cudaSuccess : lastError = cudaErrorInitializationError;
    }
    if (callDepth++ == 0) {
        pthread_mutex_lock(&apiLock);
    }
    cudaError_t error = outcomeOf(needs, invoke, body);
    if (--callDepth == 0) {
        pthread_mutex_unlock(&apiLock);
        cb_default_stream_is_per_thread = false;
        // A host that asks in a loop, or submits without end, must leave the device its cores.
        if (error == cudaErrorNotReady) {
            sched_yield();
            return error;
        }
        awaitRoomInQueue();
    }
    lastError = error == cudaSuccess ? lastError : error;
    return error;
}

Unlocked::Unlocked() {
    pthread_mutex_unlock(&apiLock);
}

Unlocked::~Unlocked() {
    pthread_mutex_lock(&apiLock);
}

HostCode::HostCode() {
    flushDeviceOutput();
    inHostCode = true;
}

HostCode::~HostCode() {
    inHostCode = false;
}

bool driverHasStarted() {
    return driverStarted;
}

void noteFault(cudaError_t error) {
    cudaError_t none = cudaSuccess;
    kernelFault.compare_exchange_strong(none, error);
    deviceHasFaulted = true;
}

cudaError_t faultError() {
    return kernelFault;
}

void showOutputAndFault() {
    flushDeviceOutput();
    stickyFault = kernelFault;
    require(stickyFault == cudaSuccess, stickyFault);
}

void noteReset() {
    if (hasFaulted()) {
        kernelFault = stickyFault = cudaErrorDevicesUnavailable;
    }
}

void noteUncheckedLaunch(const std::string &message) {
    if (uncheckedLaunch == nullptr) {
        uncheckedLaunch = new std::string(message);
    }
}

} // namespace cudabeans

cudaError_t cudaGetLastError() {
    return cudabeans::readLastError(true);
}

cudaError_t cudaPeekAtLastError() {
    return cudabeans::readLastError(false);
}
