// The calls from kernels into the runtime.
#include "executor/services.h"

#include "core/memory.h"
#include "core/printing.h"
#include "executor/block.h"
#include "executor/debugger.h"

#include <cfenv>
#include <ctime>

namespace cudabeans {

u64 nanoseconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

namespace service {
namespace {

Thread &whole(cb_thread *thread) {
    return *static_cast<Thread *>(thread);
}

// Finding the thread through the block, not through an argument that comes off the stack just
// switched to, lets the processor overlap one switch with the next.
void barrier(u32 number, u32 threads, u32 vote, u32 waits, const char *where) {
    Block::runningHere()->barrier(number, threads, vote, waits, where);
}

u32 votes(cb_thread *self) {
    return Block::of(self).votes(*self);
}

void meet(u32 lanes, cb_collective *collective, u64 value, const char *where) {
    Block::runningHere()->meet(lanes, collective, value, where);
}

u32 converge(cb_thread *self, u32 position) {
    return Block::of(self).converge(whole(self), position);
}

void yield(cb_thread *self) {
    Block::of(self).yield(whole(self));
}

__attribute__((noreturn)) void exit(cb_thread *self) {
    if (isDebugging()) {
        noteThreadEnded(*self);
    }
    Block::of(self).exit(whole(self));
}

__attribute__((noreturn)) void fault(cb_thread *self, cb_fault kind, u64 detail,
                                     const char *where) {
    Block::of(self).fail(*self, kind, detail, where);
}

int print(cb_thread *self, u64 format, u64 arguments) {
    const Block &block = Block::of(self);
    return devicePrintf(block.launch_number, block.number, format, arguments);
}

// The block goes on, so that each of its threads that fails is reported, as on a GPU.
void assertion(cb_thread *self, u64 text, u64 file, u32 line, u64 function) {
    Block &block = Block::of(self);
    deviceAssertion(block.launch_number, block.number, *self, text, file, line, function);
    Fault fault = {};
    fault.kind = CB_ASSERTION;
    block.record(fault, *self);
}

u64 allocate(u64 bytes) {
    return allocateFromHeap(bytes, Block::runningHere()->launch->heapBytes);
}

void release(cb_thread *self, u64 address) {
    if (address != 0 && !releaseToHeap(address)) {
        fault(self, CB_BAD_FREE, address, "<emulator>");
    }
}

u64 runtime(cb_thread *self, const char *name, u32 count, u8 *const arguments[]) {
    return Block::of(self).launch->runtime->call(name, count, arguments, whole(self).lastError);
}

void stopAtFreshFinding() {
    if (std::string finding; isDebugging() && !(finding = publishFreshFinding()).empty()) {
        stopInDebugger(finding);
    }
}

u8 *check(u64 address, u32 bytes) {
    Block &block = *Block::runningHere();
    u8 *reached = block.watcher->access(block.runningThread(), address, bytes);
    stopAtFreshFinding();
    return reached;
}

void note(cb_event event, u64 address, u64 bytes) {
    Block &block = *Block::runningHere();
    block.watcher->note(block.runningThread(), event, address, bytes);
    stopAtFreshFinding();
}

int reach(cb_thread *self, u32 position, u32 line) {
    Block::of(self).converge(whole(self), position);
    return reachLine(Block::of(self), whole(self), line);
}

// Volatile keeps the arithmetic between the two changes of mode.
double rounded(cb_arithmetic operation, cb_rounding mode, double a, double b, double c) {
    static const int MODES[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    volatile double first = a;
    fesetround(MODES[mode]);
    volatile double result = operation == CB_FMA        ? __builtin_fma(first, b, c)
                             : operation == CB_MULTIPLY ? first * b
                             : operation == CB_DIVIDE   ? first / b
                                                        : __builtin_sqrt(first);
    fesetround(FE_TONEAREST);
    return result;
}

} // namespace
} // namespace service

const cb_services SERVICES = {
    service::barrier, service::votes,   service::meet,  service::converge,  service::yield,
    service::exit,    service::fault,   service::print, service::assertion, service::allocate,
    service::release, service::runtime, nanoseconds,    service::rounded,   service::check,
    service::note,    service::reach};

} // namespace cudabeans
