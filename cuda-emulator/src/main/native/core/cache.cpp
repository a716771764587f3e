#include "core/cache.h"

#include "core/process.h"
#include "core/report.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <dirent.h>
#include <fcntl.h>
#include <map>
#include <sys/stat.h>
#include <unistd.h>

namespace cudabeans {

constexpr size_t DIGEST_LENGTH = 32;
constexpr unsigned long long DEFAULT_CACHE_MEBIBYTES = 256;

// Younger files are spared, since another program may be about to load them.
constexpr time_t EVICTION_GRACE_SECONDS = 600;

// FNV-1a. It guards against accidents; nobody else can write to the cache.
std::string digest(const std::string &bytes) {
    using Wide = unsigned __int128;
    constexpr Wide PRIME = (Wide(1) << 88) + 0x13b;
    Wide hash = Wide(0x6c62272e07bb0142) << 64 | 0x62b821756295c58d;
    for (unsigned char byte : bytes) {
        hash = (hash ^ byte) * PRIME;
    }
    return format("%016llx%016llx", (unsigned long long)(hash >> 64), (unsigned long long)hash);
}

Cache::Cache(const std::string &folder) : folder(folder) {
    if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
        giveUp("the kernel cache " + folder + " cannot be created: " + strerror(errno));
    }
}

std::string Cache::pathOf(const std::string &key) const {
    return folder + "/" + key;
}

// Containers that share a cache can have the same process ids, so the time is part of the name.
std::string Cache::draftPathOf(const std::string &key) const {
    timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return pathOf(key) + format(".%d.%ld.draft", getpid(), now.tv_nsec);
}

bool Cache::read(const std::string &key, std::string &content) const {
    std::string stored = readFile(pathOf(key));
    if (stored.size() < DIGEST_LENGTH) {
        return false;
    }
    content = stored.substr(0, stored.size() - DIGEST_LENGTH);
    utimensat(AT_FDCWD, pathOf(key).c_str(), nullptr, 0);
    return stored.substr(content.size()) == digest(key + content);
}

void Cache::write(const std::string &key, const std::string &content) const {
    std::string draft = draftPathOf(key);
    File file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRWXU));
    bool written = file.descriptor >= 0 && file.write(content + digest(key + content));
    if (!written || rename(draft.c_str(), pathOf(key).c_str()) != 0) {
        std::string cause = strerror(errno);
        unlink(draft.c_str());
        giveUp("the kernel cache " + folder + " cannot be written to: " + cause);
    }
    // Once in a run is enough to bound the cache, and keeps a run of many kernels linear.
    static bool evicted = false;
    if (!evicted) {
        evicted = true;
        evict();
    }
}

// Drafts left by a killed program go the same way as the entries that were used longest ago.
void Cache::evict() const {
    const char *setting = getenv("CUDABEANS_CACHE_MB");
    unsigned long long limit = (setting ? strtoull(setting, nullptr, 10) : DEFAULT_CACHE_MEBIBYTES)
                               << 20;
    DIR *listing = opendir(folder.c_str());
    if (listing == nullptr) {
        return;
    }
    unsigned long long total = 0;
    std::multimap<time_t, std::pair<std::string, off_t>> oldestFirst;
    while (const dirent *entry = readdir(listing)) {
        struct stat status;
        if (stat(pathOf(entry->d_name).c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
            total += status.st_size;
            oldestFirst.insert({status.st_mtime, {entry->d_name, status.st_size}});
        }
    }
    closedir(listing);
    for (const auto &[used, file] : oldestFirst) {
        if (total <= limit || used > time(nullptr) - EVICTION_GRACE_SECONDS) {
            break;
        }
        unlink(pathOf(file.first).c_str());
        total -= file.second;
    }
}

} // namespace cudabeans
