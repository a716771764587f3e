#include "core/upgrade.h"

#include "checks/checks.h"
#include "core/cache.h"
#include "core/process.h"
#include "core/queue.h"
#include "core/report.h"
#include "executor/debugger.h"

#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// Most launches of a lesson's programs never get this far, and so cost no second compilation.
constexpr u64 WORTH_COMPILING_NANOSECONDS = 20'000'000;

bool executorIs(const char *name) {
    const char *setting = getenv("CUDABEANS_EXECUTOR");
    return setting != nullptr && strcmp(setting, name) == 0;
}

int vectorBytes() {
    int widest = 16;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl")) {
        widest = 64;
    } else if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        widest = 32;
    }
#endif
    const char *setting = getenv("CUDABEANS_VECTOR_BYTES");
    int wanted = setting == nullptr ? 0 : atoi(setting);
    return (wanted == 16 || wanted == 32) && wanted < widest ? wanted : widest;
}

} // namespace

Upgrade::Upgrade(const Ptx &ptx, const std::string &kernel, cb_dim block)
    : isForced(executorIs("threads") || executorIs("warps")), ptx(ptx), kernel(kernel),
      block(block), variant(format("%u %u %u %d", block.x, block.y, block.z, vectorBytes())) {
    if (checking || isDebugging()) {
        explain("threads, because it is being checked or debugged");
    } else if (executorIs("threads")) {
        explain("threads, because CUDABEANS_EXECUTOR says so");
    } else if (executorIs("warps")) {
        compileForWarps(ptx, kernel, variant);
        adopt();
    } else if (!adopt()) {
        explain("threads, until it has run for long enough to be worth compiling again");
        counting = true;
    }
}

void Upgrade::spend(u64 nanoseconds) {
    if ((spent += nanoseconds) >= WORTH_COMPILING_NANOSECONDS && counting.exchange(false)) {
        startThread(
            "cuda-compiler",
            [](void *upgrade) -> void * {
                static_cast<Upgrade *>(upgrade)->compileInAnotherProcess();
                return nullptr;
            },
            this);
    }
}

bool Upgrade::adopt() {
    std::string obstacle;
    code = cachedVariant(ptx, kernel, variant, obstacle);
    if (code != nullptr || !obstacle.empty()) {
        explain(code != nullptr ? "warps" : "threads, because " + obstacle);
    }
    return code != nullptr || !obstacle.empty();
}

// The helper's first process ends at once, and its second holds the pipe until it is done.
void Upgrade::compileInAnotherProcess() {
    File input = File::inMemory(), nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
    int ends[2];
    if (!input.write(ptx.units) || pipe2(ends, O_CLOEXEC) != 0) {
        return;
    }
    File done(ends[0]);
    pid_t helper = startTool({runtimeFolder() + "/compile-for-warps", kernel, variant},
                             input.descriptor, ends[1], nowhere.descriptor);
    close(ends[1]);
    if (helper > 0) {
        waitpid(helper, nullptr, 0);
    }
    for (char byte; read(done.descriptor, &byte, 1) > 0;) {
    }
    if (!isExiting() && !adopt()) {
        explain("threads, because its compilation for warps failed; CUDABEANS_EXECUTOR=warps shows "
                "why");
    }
}

void Upgrade::explain(const std::string &outcome) const {
    if (getenv("CUDABEANS_EXPLAIN") != nullptr) {
        report("", "note",
               format("kernel %s with blocks of %ux%ux%u runs on %s", readableName(kernel).c_str(),
                      block.x, block.y, block.z, outcome.c_str()));
    }
}

} // namespace cudabeans

// Helpers take turns, so that a program of many kernels keeps its cores.
extern "C" int cudabeansCompileForWarps(const char *kernel, const char *variant) {
    using namespace cudabeans;
    if (fork() != 0) {
        return 0;
    }
    setsid();
    // The program's files, pipes and sockets must close when it ends.
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++) {
        close(descriptor);
    }
    Ptx ptx = {File(dup(STDIN_FILENO)).content(), ""};
    ptx.digest = digest(ptx.units);
    File turn(open(runtimeFolder().c_str(), O_RDONLY | O_CLOEXEC));
    flock(turn.descriptor, LOCK_EX);
    compileForWarps(ptx, kernel, variant);
    return 0;
}
