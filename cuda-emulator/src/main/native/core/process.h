// Files and child processes.
#pragma once

#include <string>
#include <sys/types.h>
#include <vector>

namespace cudabeans {

using Words = std::vector<std::string>;

// Owns a file descriptor.
class File {
public:
    explicit File(int descriptor) : descriptor(descriptor) {}
    File(const File &) = delete;
    File &operator=(const File &) = delete;
    ~File();

    static File inMemory();

    // Reads from the start to the end; a file that could not be opened is empty.
    std::string content() const;
    bool write(const std::string &bytes) const;

    const int descriptor;
};

std::string readFile(const std::string &path);

// Starts a tool on the given standard streams. Returns -1 and sets errno if it cannot be started.
pid_t startTool(const Words &command, int input, int output, int errors);

// Starts a thread of the device, which gets none of the program's signals.
bool startThread(const char *name, void *(*entry)(void *), void *argument);

// Whether the calling thread is one of those.
bool servesDevice();

// Runs a tool to its end, and gathers all that it prints.
bool runTool(const Words &command, const std::string &input, std::string &output);

} // namespace cudabeans
