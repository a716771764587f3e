#include "core/module.h"

#include "core/cache.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/wire.h"

#include <cstring>

namespace cudabeans {
namespace {

struct FatBinaryWrapper {
    u32 magic, version;
    const char *data;
};

struct FatBinaryHeader {
    u32 magic;
    u16 version, headerBytes;
    u64 bytes;
};

struct FatBinaryEntry {
    u16 kind, version;
    u32 headerBytes;
    u64 bytes;
    u32 unused[3];
    u32 architecture;
    u32 nameOffset, nameBytes;
    u64 flags;
};

constexpr u32 WRAPPER_MAGIC = 0x466243b1;
constexpr u32 HEADER_MAGIC = 0xba55ed50;
constexpr u16 PTX_ENTRY = 1;
constexpr u64 COMPRESSED = 0x2000 | 0x8000;
constexpr u32 NEWEST_ARCHITECTURE = 89;
constexpr const char *DAMAGED = "is damaged";

template <typename T> T readAt(const void *bytes) {
    T value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

// The cache has checked the image's checksum.
class ImageReader : public WireReader {
public:
    explicit ImageReader(std::string image) : image(std::move(image)) {}

private:
    void read(char *into, size_t bytes) override {
        position += image.copy(into, bytes, position);
    }

    std::string image;
    size_t position = 0;
};

} // namespace

Module::Module(const void *fatBinary) {
    auto wrapper = readAt<FatBinaryWrapper>(fatBinary);
    if (wrapper.magic != WRAPPER_MAGIC) {
        problem = DAMAGED;
    } else if (wrapper.version != 1) {
        problem = "was compiled with -rdc or -dc, which the emulator does not support";
    } else {
        findPtx(wrapper.data);
    }
}

void Module::findPtx(const char *fatBinary) {
    auto header = readAt<FatBinaryHeader>(fatBinary);
    if (header.magic != HEADER_MAGIC) {
        problem = DAMAGED;
        return;
    }
    const char *next = fatBinary + header.headerBytes;
    for (u64 left = header.bytes; left >= sizeof(FatBinaryEntry);) {
        auto entry = readAt<FatBinaryEntry>(next);
        if (entry.headerBytes < sizeof entry || entry.headerBytes > left ||
            entry.bytes > left - entry.headerBytes) {
            problem = DAMAGED;
            return;
        }
        if (entry.kind == PTX_ENTRY && (entry.flags & COMPRESSED) != 0) {
            problem = "is compressed; build it with emu=1, or give nvcc --no-compress";
        } else if (entry.kind == PTX_ENTRY && entry.architecture > NEWEST_ARCHITECTURE) {
            problem = "is for a compute capability above the emulator's 8.9; build it with emu=1";
        } else if (entry.kind == PTX_ENTRY && entry.architecture > ptxArchitecture) {
            ptxText = next + entry.headerBytes;
            ptxBytes = entry.bytes;
            ptxArchitecture = entry.architecture;
        }
        next += entry.headerBytes + entry.bytes;
        left -= entry.headerBytes + entry.bytes;
    }
}

const Ptx &Module::ptx() {
    if (ptxText == nullptr) {
        giveUp(format("the program's device code %s", problem));
    }
    if (readPtx.digest.empty()) {
        readPtx.text.assign(ptxText, strnlen(ptxText, ptxBytes));
        readPtx.digest = digest(readPtx.text);
    }
    return readPtx;
}

const cb_kernel *Module::kernel(const std::string &name) {
    return loadKernel(ptx(), name);
}

const u64 *Module::variables() {
    if (!loaded) {
        load(true);
        loaded = true;
    }
    return addresses.data();
}

u64 Module::addressOf(const std::string &variable) {
    variables();
    return addressesByName[variable];
}

void Module::bindManaged(const std::string &variable, void **hostPointer) {
    managed[variable] = hostPointer;
}

void Module::reset() {
    if (loaded) {
        load(false);
    }
}

void Module::load(bool allocating) {
    ImageReader image(variableImageOf(ptx()));
    addresses.resize(image.number());
    for (u64 &address : addresses) {
        std::string name = image.text();
        u64 bytes = image.number();
        u64 alignment = image.number();
        MemoryKind kind = image.number() ? MemoryKind::MANAGED : MemoryKind::DEVICE;
        if (allocating) {
            address = addressesByName[name] =
                allocate(bytes == 0 ? 1 : bytes, kind, Owner::MODULE, alignment);
        }
        if (address == 0) {
            giveUp("there is not enough device memory for the variable " + readableName(name));
        }
        memset(backingOf(address), 0, bytes);
    }
    for (u64 address : addresses) {
        std::string first = image.text();
        first.copy(backingOf(address), first.size());
        for (u64 relocations = image.number(); relocations > 0; relocations--) {
            u64 offset = image.number();
            u64 bytes = image.number();
            u64 target = image.number();
            u64 value = (target < addresses.size() ? addresses[target] : 0) + image.number();
            value >>= image.number();
            memcpy(backingOf(address + offset), &value, bytes);
        }
    }
    for (const auto &[name, hostPointer] : managed) {
        *hostPointer = reinterpret_cast<void *>(addressesByName[name]);
    }
}

} // namespace cudabeans
