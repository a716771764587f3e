#include "core/report.h"

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <unistd.h>

namespace cudabeans {

std::string format(const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    int length = vsnprintf(nullptr, 0, pattern, arguments);
    va_end(arguments);
    std::string text(length < 0 ? 0 : length, '\0');
    va_start(arguments, pattern);
    vsnprintf(text.data(), text.size() + 1, pattern, arguments);
    va_end(arguments);
    return text;
}

std::string lineOfReport(const std::string &place, const char *severity, const std::string &text) {
    return (place.empty() ? "cudabeans" : place) + ": " + severity + ": " + text + "\n";
}

void report(const std::string &place, const char *severity, const std::string &text) {
    fflush(stdout);
    fputs(lineOfReport(place, severity, text).c_str(), stderr);
}

void giveUp(const std::string &text, const std::string &place) {
    report(place, "error", text);
    fflush(nullptr);
    _exit(GIVE_UP_STATUS);
}

void refuseFunction(const char *name) {
    giveUp(format("the program called %s, which the emulator does not support", name));
}

void refuseLibrary(const char *library, const char *function) {
    giveUp(format("the program called %s, but %s runs only on a real GPU", function, library));
}

// With separable compilation, nvcc calls a private symbol __nv_static_LENGTH_UNIT_SYMBOL.
static std::string withoutUnit(const std::string &symbol) {
    unsigned length = 0;
    int start = 0;
    sscanf(symbol.c_str(), "__nv_static_%4u_%n", &length, &start);
    size_t end = size_t(start) + length + 1;
    return start > 0 && end < symbol.size() ? symbol.substr(end) : symbol;
}

std::string readableName(const std::string &linkedSymbol) {
    std::string symbol = withoutUnit(linkedSymbol);
    bool mangled = symbol.compare(0, 2, "_Z") == 0;
    char *demangled =
        mangled ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr) : nullptr;
    if (demangled == nullptr) {
        return symbol;
    }
    std::string name = demangled;
    free(demangled);
    int depth = 0;
    while (!name.empty() && (depth > 0 || name.back() == ')')) {
        depth += (name.back() == ')') - (name.back() == '(');
        name.pop_back();
        if (depth == 0) {
            break;
        }
    }
    // Thrust's kernels have pages of template arguments.
    constexpr size_t LONGEST_NAME = 160;
    if (size_t open = name.find('<'); name.size() > LONGEST_NAME && name.back() == '>') {
        name = name.substr(0, open) + "<...>";
    }
    return name.compare(0, 5, "void ") == 0 ? name.substr(5) : name;
}

std::string readableVariable(const std::string &symbol) {
    std::string name = readableName(symbol);
    return name.substr(name.rfind(':') + 1);
}

} // namespace cudabeans
