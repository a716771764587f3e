#include "core/fatbinary.h"

#include <cstring>
#include <link.h>

namespace cudabeans {
namespace {

struct FatBinaryWrapper {
    u32 magic, version;
    const char *data;
    const char *const *units; // of a device link; a null pointer ends them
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
constexpr u32 WHOLE_PROGRAM = 1, DEVICE_LINK = 2;
constexpr u32 HEADER_MAGIC = 0xba55ed50;
constexpr u16 PTX_ENTRY = 1;
constexpr u64 COMPRESSED = 0x2000 | 0x8000;
constexpr u32 NEWEST_ARCHITECTURE = 89;

constexpr const char *DAMAGED = "is damaged; build the program again";
constexpr const char *ONLY_COMPRESSED =
    "holds only compressed PTX; build all of it with emu=1, or give nvcc --no-compress";
constexpr const char *ONLY_NEWER = "holds only PTX for a compute capability above the emulator's "
                                   "8.9; build all of it with emu=1, or give nvcc -arch=sm_80";
constexpr const char *ONLY_MACHINE_CODE =
    "holds only machine code and no PTX; build all of it with emu=1, or give nvcc -arch=sm_80";

// The bytes from an address to the end of the loaded segment that it is in, if any.
std::string_view loadedFrom(const void *address) {
    std::string_view found(static_cast<const char *>(address), 0);
    dl_iterate_phdr(
        [](dl_phdr_info *object, size_t, void *result) {
            auto &bytes = *static_cast<std::string_view *>(result);
            for (int i = 0; i < object->dlpi_phnum; i++) {
                const auto &segment = object->dlpi_phdr[i];
                u64 offset =
                    reinterpret_cast<u64>(bytes.data()) - (object->dlpi_addr + segment.p_vaddr);
                if (segment.p_type == PT_LOAD && (segment.p_flags & PF_R) != 0 &&
                    offset < segment.p_memsz) {
                    bytes = {bytes.data(), segment.p_memsz - offset};
                    return 1;
                }
            }
            return 0;
        },
        &found);
    return found;
}

template <typename T> bool readStart(std::string_view bytes, T &value) {
    return bytes.copy(reinterpret_cast<char *>(&value), sizeof value) == sizeof value;
}

// Takes a header and the content that it announces off the front of the bytes.
template <typename Header>
bool takePart(std::string_view &bytes, Header &header, std::string_view &content) {
    if (!readStart(bytes, header) || header.headerBytes < sizeof header ||
        header.headerBytes > bytes.size() || header.bytes > bytes.size() - header.headerBytes) {
        return false;
    }
    content = bytes.substr(header.headerBytes, header.bytes);
    bytes.remove_prefix(header.headerBytes + header.bytes);
    return true;
}

Unit unusable(const char *problem) {
    return {{}, 0, problem};
}

Unit unitAt(const char *fatBinary) {
    std::string_view loaded = loadedFrom(fatBinary), entries;
    FatBinaryHeader header;
    if (!takePart(loaded, header, entries) || header.magic != HEADER_MAGIC) {
        return unusable(DAMAGED);
    }
    Unit best = unusable(ONLY_MACHINE_CODE);
    while (!entries.empty()) {
        FatBinaryEntry entry;
        std::string_view content;
        if (!takePart(entries, entry, content)) {
            return unusable(DAMAGED);
        }
        if (entry.kind != PTX_ENTRY) {
            continue;
        }
        bool runs = entry.architecture <= NEWEST_ARCHITECTURE;
        if (runs && (entry.flags & COMPRESSED) == 0) {
            if (entry.architecture >= best.architecture) {
                best = {content, entry.architecture, nullptr};
            }
        } else if (best.problem != nullptr && best.problem != ONLY_COMPRESSED) {
            best.problem = runs ? ONLY_COMPRESSED : ONLY_NEWER;
        }
    }
    // Only the padding goes: a zero byte within the text is for the parser to refuse.
    best.ptx = best.ptx.substr(0, best.ptx.find_last_not_of('\0') + 1);
    return best;
}

} // namespace

std::vector<Unit> unitsOf(const void *address) {
    FatBinaryWrapper wrapper;
    if (!readStart(loadedFrom(address), wrapper) || wrapper.magic != WRAPPER_MAGIC) {
        return {unusable(DAMAGED)};
    }
    if (wrapper.version == WHOLE_PROGRAM) {
        return {unitAt(wrapper.data)};
    }
    std::vector<Unit> units;
    std::string_view list = loadedFrom(wrapper.units);
    const char *next;
    while (wrapper.version == DEVICE_LINK && readStart(list, next)) {
        if (next == nullptr) {
            return units;
        }
        units.push_back(unitAt(next));
        list.remove_prefix(sizeof next);
    }
    return {unusable(DAMAGED)};
}

} // namespace cudabeans
