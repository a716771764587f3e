#include "api/faults.h"

#include "checks/checks.h"
#include "core/memory.h"
#include "core/positions.h"
#include "core/printing.h"
#include "core/report.h"

namespace cudabeans {
namespace {

using Long = unsigned long long;

constexpr u64 NULL_PAGE_BYTES = 1 << 20;
constexpr u64 NEARBY_BYTES = 1 << 30;
constexpr u64 HOST_ADDRESS_END = 1ull << 48;

std::string textOf(cb_dim index) {
    return format("(%u,%u,%u)", index.x, index.y, index.z);
}

std::string describeAccess(const Launch &launch) {
    Long address = launch.fault.detail;
    if (launch.fault.inSharedMemory) {
        return format("accessed byte %d of shared memory, of which the block has %llu bytes",
                      s32(address - CB_SHARED_START),
                      Long(launch.kernel->static_shared_bytes + launch.dynamicSharedBytes));
    }
    if (address == UNKNOWN_ADDRESS) {
        return "accessed memory through a wild pointer";
    }
    std::string text = format("accessed address %#llx, ", address);
    if (address < NULL_PAGE_BYTES) {
        return "accessed memory through a null pointer";
    }
    if (!inDeviceRange(address)) {
        return text + (address < HOST_ADDRESS_END
                           ? "which is not device memory; a kernel cannot use a host pointer"
                           : "which is not in any allocation");
    }
    const Allocation *before = allocationBefore(address);
    while (before != nullptr && before->owner == Owner::MODULE) {
        before = allocationBefore(before->address - 1);
    }
    if (before == nullptr || address - before->address - before->bytes > NEARBY_BYTES) {
        return text + "which is freed or was never allocated";
    }
    return text +
           format("which is freed or lies %llu bytes past the end of an allocation of %llu bytes",
                  Long(address - before->address - before->bytes), Long(before->bytes));
}

std::string describeDeadlock(const Fault &fault) {
    std::string text = "waits here for threads that can never come, so a GPU would hang";
    if (fault.otherWhere != nullptr) {
        text += "; thread " + textOf(fault.otherThread) + " waits at " + fault.otherWhere;
    }
    return text;
}

struct Explanation {
    cudaError_t error;
    std::string text;
};

Explanation explanationOf(const Launch &launch) {
    Long detail = launch.fault.detail;
    switch (launch.fault.kind) {
    case CB_BAD_ADDRESS:
        return {cudaErrorIllegalAddress, describeAccess(launch)};
    case CB_MISALIGNED:
        return {cudaErrorMisalignedAddress,
                format("accessed %llu bytes at an address that is not a multiple of %llu", detail,
                       detail)};
    case CB_STACK_OVERFLOW:
        return {cudaErrorIllegalAddress, "overflowed its stack; cudaLimitStackSize sets the size"};
    case CB_BAD_JUMP:
        return {cudaErrorInvalidPc,
                "called or jumped through a pointer that leads to no device code"};
    case CB_BAD_BARRIER:
        return {cudaErrorIllegalInstruction,
                "named a barrier above 15, or a thread count that is not a multiple of 32"};
    case CB_BAD_MASK:
        return {cudaErrorIllegalInstruction,
                format("is not in the mask %#010llx that it gave to a warp function", detail)};
    case CB_PARTIAL_WARP:
        return {cudaErrorIllegalInstruction,
                "ran a matrix operation without its whole warp; all 32 threads must run it "
                "together, and give a fragment the same address and stride"};
    case CB_ROW_NOT_SHARED:
        return {cudaErrorIllegalInstruction,
                format("gave ldmatrix address %#llx, which is not in shared memory", detail)};
    case CB_BAD_OBJECT:
        return {cudaErrorIllegalAddress,
                format("used %#llx as a texture or surface object, but it is destroyed, its array "
                       "is freed, or it was never created as one of that kind",
                       detail)};
    case CB_OUTSIDE_SURFACE:
        return {cudaErrorIllegalAddress,
                "accessed a place outside a surface with cudaBoundaryModeTrap; x counts bytes"};
    case CB_ANISOTROPY:
        return {cudaErrorNotSupported, "gave gradients to a texture with maxAnisotropy above 1; "
                                       "the emulator does not support anisotropic filtering"};
    case CB_BAD_FREE:
        return {cudaErrorLaunchFailure,
                format("freed address %#llx, which no malloc in a kernel holds", detail)};
    case CB_ASSERTION:
        return {cudaErrorAssert, "failed an assertion"};
    case CB_DEADLOCK:
        return {cudaErrorLaunchTimeout, describeDeadlock(launch.fault)};
    default:
        return {cudaErrorLaunchFailure, "executed a trap"};
    }
}

} // namespace

std::string describeFault(const Launch &launch) {
    const Fault &fault = launch.fault;
    return "kernel " + readableName(launch.name) + ", block " + textOf(fault.block) +
           (fault.threadUnknown ? ", some thread" : ", thread " + textOf(fault.thread)) + " " +
           explanationOf(launch).text;
}

cudaError_t explainFault(const Launch &launch) {
    const Fault &fault = launch.fault;
    // What was printed helps to find the cause, and the program may never synchronise.
    flushDeviceOutput();
    if (fault.kind == CB_ASSERTION) {
        return cudaErrorAssert;
    }
    cudaError_t error = explanationOf(launch).error;
    std::string text = describeFault(launch);
    std::string place = fault.where != nullptr ? fault.where : sourcePositionOf(fault.instruction);
    if (place.empty() && fault.lastCall != nullptr) {
        place = fault.lastCall;
    }
    bool hopeless = fault.kind == CB_DEADLOCK || fault.kind == CB_ANISOTROPY;
    if (checking && reportFault(fault.kind, place, launch.place, text)) {
        return error;
    }
    if (hopeless) {
        giveUp(text, place);
    }
    report(place, "error", text + " [" + cudaGetErrorName(error) + "]");
    return error;
}

} // namespace cudabeans
