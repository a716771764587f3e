#include "core/compiler.h"

#include "checks/checks.h"
#include "core/cache.h"
#include "core/process.h"
#include "core/report.h"
#include "core/wire.h"
#include "generated/device.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <elf.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cudabeans {
namespace {

// The JVM lives for a fraction of a second, and its standard output is ours.
const char *const JAVA_ARGUMENTS[] = {"-XX:+IgnoreUnrecognizedVMOptions",
                                      "-XX:TieredStopAtLevel=1",
                                      "-XX:+UseSerialGC",
                                      "-XX:-UsePerfData",
                                      "-Xshare:auto",
                                      "-Xss16m",
                                      "-XX:-PrintWarnings",
                                      "-Xlog:disable",
                                      "-XX:+DisplayVMOutputToStderr",
                                      "org.cudabeans.emulator.compiler.CompilerServer"};

const char *const KERNEL_FLAGS[] = {"-x",
                                    "c",
                                    "-std=gnu11",
                                    "-O2",
                                    "-g1",
                                    "-w",
                                    "-pipe",
#ifdef __x86_64__
                                    "-march=native",
                                    "-fcf-protection=none",
#else
                                    "-mcpu=native",
#endif
                                    "-fno-strict-aliasing",
                                    "-ffp-contract=off",
                                    "-fno-math-errno",
                                    "-fno-trapping-math",
                                    "-fno-stack-protector",
                                    "-fno-delete-null-pointer-checks",
                                    "-fwrapv",
                                    "-fPIC",
                                    "-shared",
                                    "-nostdlib",
                                    "-",
                                    "-lgcc"};

// Only loops over lanes are worth the time that vectorising takes.
const std::initializer_list<const char *> THREAD_FLAGS = {"-fno-tree-vectorize"};
const std::initializer_list<const char *> WARP_FLAGS = {"-fopenmp-simd", "-fno-tree-slp-vectorize",
#ifdef __x86_64__
                                                        "-mno-vzeroupper",
                                                        "-mprefer-vector-width=512"
#endif
};

const std::initializer_list<const char *> DEBUG_FLAGS = {"-O0", "-g0", "-fno-toplevel-reorder"};

std::string firstLineOf(const std::string &text) {
    return text.substr(0, text.find('\n'));
}

std::string processorFeatures() {
    FILE *file = fopen("/proc/cpuinfo", "re");
    std::string features;
    char line[8192];
    while (file != nullptr && features.empty() && fgets(line, sizeof line, file) != nullptr) {
        if (strncmp(line, "flags", 5) == 0 || strncmp(line, "Features", 8) == 0) {
            features = line;
        }
    }
    if (file != nullptr) {
        fclose(file);
    }
    return features;
}

// The tools that the last build named, and a digest of all besides PTX that shapes a kernel.
struct Settings {
    Settings() {
        std::string path = runtimeFolder() + "/settings";
        std::string content = readFile(path);
        Words words;
        for (size_t start = 0; start < content.size(); start += words.back().size() + 1) {
            words.push_back(content.c_str() + start);
        }
        if (words.size() < 3) {
            giveUp(path + " is missing or damaged; build the program again");
        }
        hostCompiler = words[1];
        java.assign(words.begin() + 2, words.end());
        struct stat status = {};
        stat(hostCompiler.c_str(), &status);
        // The folder's name covers this file, and so the flags above.
        identity = digest(path + words[0] + hostCompiler + encoded(status.st_size) +
                          encoded(status.st_mtime) + processorFeatures());
    }

    std::string hostCompiler;
    Words java;
    std::string identity;
    Cache cache{runtimeFolder() + "/../kernels"};
};

const Settings &settings() {
    static const Settings *only = new Settings;
    return *only;
}

// The JVM ends when its input does, which is when this process ends in any way.
class CompilerJvm : WireReader {
public:
    CompilerJvm() {
        Words command = settings().java;
        command.insert(command.end(), std::begin(JAVA_ARGUMENTS), std::end(JAVA_ARGUMENTS));
        int ends[2];
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0 ||
            startTool(command, ends[1], ends[1], errors.descriptor) < 0) {
            giveUp("kernels are compiled with " + command[0] + ", which cannot be started (" +
                   strerror(errno) + "); build the program again so that it finds Java");
        }
        close(ends[1]);
        channel = ends[0];
    }

    std::string ask(const Ptx &ptx, const std::string &kernel, const std::string &variant) {
        send(encoded(CB_CONTRACT_VERSION) +
             encoded(encoded(kernel) + encoded(variant) + ptx.units));
        u64 outcome = number();
        if (outcome > 1) {
            lost();
        }
        std::string place = text();
        std::string content = text();
        if (outcome == 0) {
            std::string subject =
                kernel.empty() ? "the program's device code" : "kernel " + readableName(kernel);
            giveUp("the emulator cannot run " + subject + ": " + content, place);
        }
        return content;
    }

private:
    void send(const std::string &bytes) {
        for (size_t done = 0; done < bytes.size();) {
            done += moved(::send(channel, bytes.data() + done, bytes.size() - done, MSG_NOSIGNAL));
        }
    }

    void read(char *into, size_t bytes) override {
        for (size_t done = 0; done < bytes;) {
            done += moved(recv(channel, into + done, bytes - done, 0));
        }
    }

    size_t moved(ssize_t count) {
        if (count == 0 || (count < 0 && errno != EINTR)) {
            lost();
        }
        return count < 0 ? 0 : count;
    }

    [[noreturn]] void lost() {
        std::string cause = firstLineOf(errors.content());
        giveUp("the emulator's kernel compiler stopped" +
               (cause.empty() ? "" : " (" + cause + ")") +
               "; if CudaBeans was moved or updated, build the program again");
    }

    File errors = File::inMemory();
    int channel;
};

std::string askCompiler(const Ptx &ptx, const std::string &kernel,
                        const std::string &variant = "") {
    static CompilerJvm *jvm = new CompilerJvm;
    return jvm->ask(ptx, kernel, variant);
}

std::string keyOf(const Ptx &ptx, const std::string &kernel) {
    return digest(settings().identity + ptx.digest + kernel);
}

// Returns the library, or else the host compiler's complaint.
bool compileToLibrary(const std::string &source, std::initializer_list<const char *> flags,
                      const std::string &key, std::string &outcome) {
    std::string draft = settings().cache.draftPathOf(key);
    Words command = {settings().hostCompiler, "-o", draft};
    command.insert(command.end(), std::begin(KERNEL_FLAGS), std::end(KERNEL_FLAGS));
    command.insert(command.end(), flags.begin(), flags.end());
    std::string messages;
    bool compiled = runTool(command, source, messages);
    size_t error = messages.find("error: ");
    outcome = compiled ? readFile(draft)
                       : firstLineOf(messages.substr(error == std::string::npos ? 0 : error));
    unlink(draft.c_str());
    return compiled;
}

bool isCached(const std::string &key) {
    std::string content;
    return getenv("CUDABEANS_DUMP") == nullptr && settings().cache.read(key, content);
}

const cb_kernel *openKernel(const std::string &key, const std::string &name) {
    void *library = dlopen(settings().cache.pathOf(key).c_str(), RTLD_NOW | RTLD_LOCAL);
    void *kernel = library == nullptr ? nullptr : dlsym(library, "cb_this_kernel");
    if (kernel == nullptr) {
        giveUp("kernel " + readableName(name) + " cannot be loaded: " + dlerror());
    }
    return static_cast<const cb_kernel *>(kernel);
}

std::string keyOfVariant(const Ptx &ptx, const std::string &name, const std::string &variant) {
    return keyOf(ptx, name + " " + variant) + ".variant";
}

// Leaves in the cache a library, or the reason why there is none.
void compileVariant(const Ptx &ptx, const std::string &name, const std::string &variant,
                    std::initializer_list<const char *> flags, const char *purpose) {
    std::string key = keyOfVariant(ptx, name, variant);
    if (isCached(key)) {
        return;
    }
    std::string answer = askCompiler(ptx, name, variant);
    if (std::string source = answer;
        source[0] == '#' && !compileToLibrary(source, flags, key, answer)) {
        // The cause may pass, as a kill or a full disk does, so it is not kept.
        report("", "warning",
               "kernel " + readableName(name) + " could not be compiled for " + purpose + ": " +
                   answer);
        return;
    }
    settings().cache.write(key, answer);
}

} // namespace

std::string runtimeFolder() {
    Dl_info library;
    dladdr(KERNEL_FLAGS, &library);
    std::string path = library.dli_fname;
    return path.substr(0, path.rfind('/'));
}

std::string variableImageOf(const Ptx &ptx) {
    std::string key = keyOf(ptx, "") + ".variables";
    std::string image;
    if (!settings().cache.read(key, image)) {
        image = askCompiler(ptx, "");
        settings().cache.write(key, image);
    }
    return image;
}

const cb_kernel *loadKernel(const Ptx &ptx, const std::string &name) {
    std::string variant = checking ? "checked" : "";
    std::string key = keyOf(ptx, name + " " + variant) + ".so";
    if (std::string outcome; !isCached(key)) {
        if (!compileToLibrary(askCompiler(ptx, name, variant), THREAD_FLAGS, key, outcome)) {
            giveUp(settings().hostCompiler + " could not compile kernel " + readableName(name) +
                   ": " + outcome);
        }
        settings().cache.write(key, outcome);
    }
    return openKernel(key, name);
}

const cb_kernel *loadForDebugger(const Ptx &ptx, const std::string &name) {
    std::string variant = checking ? "checked debug" : "debug", obstacle;
    compileVariant(ptx, name, variant, DEBUG_FLAGS, "the debugger");
    return cachedVariant(ptx, name, variant, obstacle);
}

void compileForWarps(const Ptx &ptx, const std::string &name, const std::string &variant) {
    compileVariant(ptx, name, variant, WARP_FLAGS, "warps");
}

const cb_kernel *cachedVariant(const Ptx &ptx, const std::string &name, const std::string &variant,
                               std::string &obstacle) {
    std::string key = keyOfVariant(ptx, name, variant), content;
    if (!settings().cache.read(key, content)) {
        return nullptr;
    }
    if (content.compare(0, SELFMAG, ELFMAG) != 0) {
        obstacle = content;
        return nullptr;
    }
    return openKernel(key, name);
}

} // namespace cudabeans
