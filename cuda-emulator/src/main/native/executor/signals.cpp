#include "executor/signals.h"

#include "core/memory.h"
#include "core/pinning.h"
#include "executor/block.h"
#include "executor/debugger.h"

#include <csignal>
#include <cstdio>
#include <ucontext.h>
#include <unistd.h>

namespace cudabeans {
namespace {

struct sigaction programsOwnAction;

const void *faultingInstruction(const void *context) {
    const mcontext_t &machine = static_cast<const ucontext_t *>(context)->uc_mcontext;
#ifdef __x86_64__
    return reinterpret_cast<const void *>(machine.gregs[REG_RIP]);
#else
    return reinterpret_cast<const void *>(machine.pc);
#endif
}

void explainHostAccess(u64 address) {
    char text[320];
    int length = snprintf(
        text, sizeof text,
        "cudabeans: error: host code touched address %#llx, which is device memory or was freed; "
        "copy the data with cudaMemcpy, or allocate it with cudaMallocManaged\n",
        static_cast<unsigned long long>(address));
    [[maybe_unused]] ssize_t written = write(STDERR_FILENO, text, length);
}

void onMemoryFault(int signal, siginfo_t *info, void *context) {
    u64 address = reinterpret_cast<u64>(info->si_addr);
    bool sentByProcess = info->si_code <= 0;
    if (!sentByProcess && metMovingPages(address)) {
        return;
    }
    if (Block *block = sentByProcess ? nullptr : Block::runningHere()) {
        // The kernel reports no address for one that the processor cannot even express.
        block->failAccess(info->si_code == SI_KERNEL ? UNKNOWN_ADDRESS : address + CB_VIEW_DISTANCE,
                          faultingInstruction(context));
    }
    if (!sentByProcess && inDeviceRange(address) &&
        !(checking && reportHostAccess(address, faultingInstruction(context)))) {
        explainHostAccess(address);
    }
    if (isDebugging()) {
        stopInDebugger(inDeviceRange(address)
                           ? "host code touched device memory, or memory that was freed"
                           : "the program received SIGSEGV, a segmentation fault");
    }
    // From here the program fares as it would without us: as a rule, it crashes.
    if (programsOwnAction.sa_handler == SIG_DFL || programsOwnAction.sa_handler == SIG_IGN) {
        sigaction(signal, &programsOwnAction, nullptr);
        if (sentByProcess) {
            raise(signal);
        }
    } else if (programsOwnAction.sa_flags & SA_SIGINFO) {
        programsOwnAction.sa_sigaction(signal, info, context);
    } else {
        programsOwnAction.sa_handler(signal);
    }
}

} // namespace

void catchMemoryFaults() {
    struct sigaction action = {};
    action.sa_sigaction = onMemoryFault;
    // The handler leaves by a switch of stacks, which would leave the signal blocked.
    action.sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK;
    struct sigaction previous;
    sigaction(SIGSEGV, &action, &previous);
    if (previous.sa_sigaction != onMemoryFault) {
        programsOwnAction = previous;
    }
}

} // namespace cudabeans
