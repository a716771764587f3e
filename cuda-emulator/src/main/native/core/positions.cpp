#include "core/positions.h"

#include "core/process.h"
#include "core/report.h"
#include "generated/library_paths.h"

#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <regex.h>
#include <unistd.h>

namespace cudabeans {
namespace {

bool contains(const std::string &text, const char *part) {
    return text.find(part) != std::string::npos;
}

// Some versions of addr2line call a kernel's first file, which is ours, <stdin>.
bool isRealPosition(const std::string &position) {
    return !position.empty() && !contains(position, "<emulator>") &&
           !contains(position, "<stdin>") && !contains(position, "??:") && position.back() != '?';
}

// addr2line is part of binutils, which the host compiler needs anyway. It lists the innermost of
// any inlined calls first.
std::string firstPosition(const link_map &object, const std::vector<const void *> &instructions,
                          bool (*wanted)(const std::string &)) {
    Words command = {"addr2line", "-i", "-e",
                     object.l_name[0] == 0 ? format("/proc/%d/exe", getpid()) : object.l_name};
    for (const void *instruction : instructions) {
        command.push_back(format("%#zx", reinterpret_cast<size_t>(instruction) - object.l_addr));
    }
    std::string lines;
    if (!runTool(command, "", lines)) {
        return "";
    }
    for (size_t start = 0, end; (end = lines.find('\n', start)) != lines.npos; start = end + 1) {
        std::string line = lines.substr(start, end - start);
        line = line.substr(0, line.find(" (discriminator"));
        if (line.rfind("addr2line: ", 0) != 0 && wanted(line)) {
            return line;
        }
    }
    return "";
}

const link_map *objectAt(const void *instruction) {
    Dl_info symbol;
    void *object = nullptr;
    return dladdr1(instruction, &symbol, &object, RTLD_DL_LINKMAP) == 0
               ? nullptr
               : static_cast<const link_map *>(object);
}

} // namespace

bool isUsersPosition(const std::string &position) {
    static const regex_t library = [] {
        regex_t compiled;
        regcomp(&compiled, LIBRARY_PATHS, REG_EXTENDED | REG_NOSUB);
        return compiled;
    }();
    return isRealPosition(position) && position.rfind("PTX:", 0) != 0 &&
           regexec(&library, position.c_str(), 0, nullptr, 0) != 0;
}

std::string sourcePositionOf(const void *instruction) {
    const link_map *object = objectAt(instruction);
    return object == nullptr || !contains(object->l_name, "/kernels/")
               ? ""
               : firstPosition(*object, {instruction}, isRealPosition);
}

std::string usersPositionIn(const std::vector<void *> &trace) {
    const link_map *runtime = objectAt(reinterpret_cast<const void *>(usersPositionIn));
    for (size_t first = 0, end; first < trace.size(); first = end) {
        const link_map *object = objectAt(trace[first]);
        std::vector<const void *> calls;
        // A return address follows its call, perhaps on the next line.
        for (end = first; end < trace.size() && objectAt(trace[end]) == object; end++) {
            calls.push_back(static_cast<const char *>(trace[end]) - 1);
        }
        bool isSystems = object == nullptr || contains(object->l_name, "/libc.so") ||
                         contains(object->l_name, "/libstdc++.so");
        if (object != runtime && !isSystems) {
            if (std::string position = firstPosition(*object, calls, isUsersPosition);
                !position.empty()) {
                return position;
            }
        }
    }
    return "";
}

} // namespace cudabeans
