#include "core/process.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cudabeans {

File::~File() {
    if (descriptor >= 0) {
        close(descriptor);
    }
}

File File::inMemory() {
    return File(memfd_create("cudabeans", MFD_CLOEXEC));
}

std::string File::content() const {
    std::string bytes;
    char buffer[16384];
    for (ssize_t count; (count = pread(descriptor, buffer, sizeof buffer, bytes.size())) > 0;) {
        bytes.append(buffer, count);
    }
    return bytes;
}

bool File::write(const std::string &bytes) const {
    for (size_t done = 0; done < bytes.size();) {
        ssize_t count = ::write(descriptor, bytes.data() + done, bytes.size() - done);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count < 0 ? 0 : count;
    }
    return true;
}

std::string readFile(const std::string &path) {
    return File(open(path.c_str(), O_RDONLY | O_CLOEXEC)).content();
}

// What the user set for the program is not meant for our tools. Java can open a class path with
// accents in it only in a UTF-8 locale.
static std::vector<const char *> toolEnvironment() {
    std::vector<const char *> kept = {"LC_ALL=C.UTF-8"};
    for (char **entry = environ; entry != nullptr && *entry != nullptr; entry++) {
        bool dropped = false;
        for (const char *name : {"LC_ALL=", "LD_PRELOAD=", "JAVA_TOOL_OPTIONS=", "_JAVA_OPTIONS=",
                                 "JDK_JAVA_OPTIONS="}) {
            dropped |= strncmp(*entry, name, strlen(name)) == 0;
        }
        if (!dropped) {
            kept.push_back(*entry);
        }
    }
    kept.push_back(nullptr);
    return kept;
}

pid_t startTool(const Words &command, int input, int output, int errors) {
    std::vector<const char *> arguments;
    for (const std::string &word : command) {
        arguments.push_back(word.c_str());
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
    // A thread of the device has blocked the signals that end a tool.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], &actions, &attributes,
                             const_cast<char **>(arguments.data()),
                             const_cast<char **>(toolEnvironment().data()));
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? child : -1;
}

static thread_local bool isDeviceThread;

bool startThread(const char *name, void *(*entry)(void *), void *argument) {
    using Start = std::pair<void *(*)(void *), void *>;
    auto begin = [](void *erased) {
        Start start = *static_cast<Start *>(erased);
        delete static_cast<Start *>(erased);
        isDeviceThread = true;
        return start.first(start.second);
    };
    sigset_t blocked, before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    pthread_t thread;
    bool started = pthread_create(&thread, nullptr, begin, new Start(entry, argument)) == 0;
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (started) {
        pthread_setname_np(thread, name);
    }
    return started;
}

bool servesDevice() {
    return isDeviceThread;
}

bool runTool(const Words &command, const std::string &input, std::string &output) {
    File in = File::inMemory();
    File out = File::inMemory();
    bool prepared = in.write(input) && lseek(in.descriptor, 0, SEEK_SET) == 0;
    pid_t child = prepared ? startTool(command, in.descriptor, out.descriptor, out.descriptor) : -1;
    if (child < 0) {
        output = strerror(errno);
        return false;
    }
    int status = 0;
    pid_t ended;
    do {
        ended = waitpid(child, &status, 0);
    } while (ended < 0 && errno == EINTR);
    output = out.content();
    // A program that ignores SIGCHLD, or reaps children itself, leaves us no status to read.
    return ended < 0 ? output.empty() : status == 0;
}

} // namespace cudabeans
