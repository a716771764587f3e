// The cache of compiled kernels. An entry appears whole or not at all, and ends in a checksum.
#pragma once

#include <string>

namespace cudabeans {

// 32 hexadecimal digits that stand for the bytes.
std::string digest(const std::string &bytes);

class Cache {
public:
    explicit Cache(const std::string &folder);

    std::string pathOf(const std::string &key) const;

    // A path at which this process can have a tool write.
    std::string draftPathOf(const std::string &key) const;

    // Fails if the entry is missing or damaged.
    bool read(const std::string &key, std::string &content) const;

    void write(const std::string &key, const std::string &content) const;

private:
    void evict() const;

    std::string folder;
};

} // namespace cudabeans
