#include "api/call.h"

#include "core/printing.h"
#include "core/report.h"

#include <pthread.h>

namespace cudabeans {
namespace {

struct Failure {
    cudaError_t error;
};

pthread_mutex_t apiLock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
thread_local cudaError_t lastError = cudaSuccess;
bool driverStarted;
cudaError_t kernelFault = cudaSuccess;
cudaError_t stickyFault = cudaSuccess;

// Not a plain object, which would be destroyed before the warnings at exit.
std::string *uncheckedLaunch;

__attribute__((destructor)) void warnAtExit() {
    if (pthread_mutex_trylock(&apiLock) != 0) {
        return;
    }
    if (uncheckedLaunch != nullptr) {
        report("", "warning", *uncheckedLaunch + "; the program never checked cudaGetLastError()");
    }
    if (hasDeviceOutput()) {
        report("", "warning",
               "the program ended without waiting for its kernels, so what they printed is lost, "
               "as it "
               "would be on a GPU; call cudaDeviceSynchronize() before the end");
    }
    pthread_mutex_unlock(&apiLock);
}

cudaError_t readLastError(bool clears) {
    pthread_mutex_lock(&apiLock);
    cudaError_t error = lastError;
    if (error != cudaSuccess) {
        delete uncheckedLaunch;
        uncheckedLaunch = nullptr;
    }
    lastError = clears ? cudaSuccess : lastError;
    pthread_mutex_unlock(&apiLock);
    return error;
}

} // namespace

Limits limits;

void require(bool condition, cudaError_t error) {
    if (!condition) {
        throw Failure{error};
    }
}

cudaError_t runCall(Needs needs, void (*invoke)(void *), void *body) {
    cudaError_t error = cudaSuccess;
    pthread_mutex_lock(&apiLock);
    driverStarted |= needs != Needs::NO_DRIVER;
    try {
        require(needs != Needs::CONTEXT || stickyFault == cudaSuccess, stickyFault);
        invoke(body);
    } catch (const Failure &failure) {
        error = lastError = failure.error;
    } catch (const std::bad_alloc &) {
        error = lastError = cudaErrorMemoryAllocation;
    }
    pthread_mutex_unlock(&apiLock);
    return error;
}

bool driverHasStarted() {
    return driverStarted;
}

void noteFault(cudaError_t error) {
    kernelFault = error;
}

bool hasFaulted() {
    return kernelFault != cudaSuccess;
}

void synchronize() {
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
