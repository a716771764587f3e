// Numbers and strings in the form that device/contract.h gives.
#pragma once

#include "device/contract.h"

#include <endian.h>
#include <string>

namespace cudabeans {

inline std::string encoded(u64 number) {
    u64 bigEndian = htobe64(number);
    return std::string(reinterpret_cast<const char *>(&bigEndian), sizeof bigEndian);
}

inline std::string encoded(const std::string &text) {
    return encoded(text.size()) + text;
}

class WireReader {
public:
    virtual ~WireReader() = default;

    u64 number() {
        u64 bigEndian;
        read(reinterpret_cast<char *>(&bigEndian), sizeof bigEndian);
        return be64toh(bigEndian);
    }

    std::string text() {
        std::string bytes(number(), '\0');
        read(bytes.data(), bytes.size());
        return bytes;
    }

private:
    virtual void read(char *into, size_t bytes) = 0;
};

} // namespace cudabeans
