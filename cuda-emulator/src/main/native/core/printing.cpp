#include "core/printing.h"

#include "core/memory.h"
#include "core/report.h"

#include <atomic>
#include <cstdio>
#include <cstring>
#include <map>
#include <mutex>

namespace cudabeans {
namespace {

// A GPU would drop the oldest output long before this; we print it early instead.
constexpr size_t MAX_HELD_BYTES = 64 << 20;

struct HeldOutput {
    struct Streams {
        std::string out, errors;
    };

    void add(u64 launch, u64 block, std::string Streams::*stream, const std::string &text) {
        std::lock_guard<std::recursive_mutex> guard(lock);
        byBlock[{launch, block}].*stream += text;
        bytes += text.size();
        if (bytes > MAX_HELD_BYTES) {
            flush();
        }
    }

    void flush() {
        std::lock_guard<std::recursive_mutex> guard(lock);
        for (const auto &[block, streams] : byBlock) {
            fwrite(streams.out.data(), 1, streams.out.size(), stdout);
            if (!streams.errors.empty()) {
                fflush(stdout);
                fputs(streams.errors.c_str(), stderr);
            }
        }
        fflush(stdout);
        byBlock.clear();
        bytes = 0;
    }

    std::recursive_mutex lock;
    std::map<std::pair<u64, u64>, Streams> byBlock;
    std::atomic<size_t> bytes{0};
};

HeldOutput &held() {
    static HeldOutput *only = new HeldOutput;
    return *only;
}

// Formats from the packed arguments that nvcc passes to vprintf, each at its natural alignment.
class DeviceFormatter {
public:
    DeviceFormatter(u64 pattern, u64 arguments) : pattern(backingOf(pattern)), next(arguments) {}

    std::string run() {
        std::string text;
        while (*pattern != '\0') {
            if (*pattern == '%') {
                text += conversion();
            } else {
                text += *pattern++;
            }
        }
        return text;
    }

    int count = 0;

private:
    template <typename T> T take() {
        next = (next + sizeof(T) - 1) / sizeof(T) * sizeof(T) + sizeof(T);
        return *reinterpret_cast<const T *>(backingOf(next - sizeof(T)));
    }

    std::string conversion() {
        const char *start = pattern++;
        std::string specification = "%";
        for (; *pattern != '\0' && strchr("-+ #0123456789.*", *pattern) != nullptr; pattern++) {
            specification +=
                *pattern == '*' ? std::to_string(take<int>()) : std::string(1, *pattern);
        }
        std::string size(pattern, strspn(pattern, "hlzjt"));
        pattern += size.size();
        char kind = *pattern;
        pattern += kind != '\0';
        if (kind == '%') {
            return "%";
        }
        if (kind == '\0' || strchr("diouxXceEfFgGaAsp", kind) == nullptr) {
            return std::string(start, pattern);
        }
        count++;
        return convert(specification, size, kind);
    }

    std::string convert(const std::string &specification, const std::string &size, char kind) {
        std::string plain = specification + kind;
        if (strchr("eEfFgGaA", kind) != nullptr) {
            return format(plain.c_str(), take<double>());
        }
        if (kind == 'p') {
            return format(plain.c_str(), take<void *>());
        }
        if (kind == 's') {
            u64 address = take<u64>();
            return format(plain.c_str(), address == 0 ? "(null)" : backingOf(address));
        }
        if (kind == 'c' || size.empty()) {
            return format(plain.c_str(), take<int>());
        }
        if (size[0] == 'h') {
            return format((specification + (size == "hh" ? "hh" : "h") + kind).c_str(),
                          take<int>());
        }
        return format((specification + "ll" + kind).c_str(), take<long long>());
    }

    const char *pattern;
    u64 next;
};

} // namespace

int devicePrintf(u64 launch, u64 block, u64 format, u64 arguments) {
    if (format == 0) {
        return -1;
    }
    DeviceFormatter formatter(format, arguments);
    std::string text = formatter.run();
    held().add(launch, block, &HeldOutput::Streams::out, text);
    return formatter.count;
}

void deviceAssertion(u64 launch, u64 block, const cb_thread &thread, u64 text, u64 file, u32 line,
                     u64 function) {
    const cb_dim &index = thread.block->index;
    held().add(launch, block, &HeldOutput::Streams::errors,
               format("%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                      backingOf(file), line, backingOf(function), index.x, index.y, index.z,
                      thread.x, thread.y, thread.z, backingOf(text)));
}

void forgetDeviceOutput(u64 launch, u64 block) {
    std::lock_guard<std::recursive_mutex> guard(held().lock);
    held().byBlock.erase({launch, block});
}

bool hasDeviceOutput() {
    return held().bytes > 0;
}

void flushDeviceOutput() {
    if (hasDeviceOutput()) {
        held().flush();
    }
}

} // namespace cudabeans
