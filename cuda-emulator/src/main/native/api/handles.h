#pragma once

#include "api/call.h"

#include <map>
#include <memory>

namespace cudabeans {

// A number that is never used twice, so a stale handle is always recognised.
u64 freshHandle();

// The objects of one kind that the program can name.
template <typename Handle, typename Object, cudaError_t UNKNOWN> class Handles {
public:
    Handle add(std::shared_ptr<Object> object) {
        u64 number = freshHandle();
        all[number] = std::move(object);
        return reinterpret_cast<Handle>(number);
    }

    std::shared_ptr<Object> share(Handle handle) const {
        auto found = all.find(addressOf(handle));
        require(found != all.end(), UNKNOWN);
        return std::static_pointer_cast<Object>(found->second);
    }

    Object &operator[](Handle handle) const {
        return *share(handle);
    }

    bool has(Handle handle) const {
        return all.count(addressOf(handle)) != 0;
    }

    void remove(Handle handle) {
        // The object's destructor may come back here.
        std::shared_ptr<Object> last = share(handle);
        all.erase(addressOf(handle));
    }

    template <typename Visit> void forEach(Visit visit) const {
        for (const auto &entry : all) {
            visit(*static_cast<Object *>(entry.second.get()));
        }
    }

    void clear() {
        Map().swap(all);
    }

private:
    // One type for all kinds keeps the runtime quick to compile.
    using Map = std::map<u64, std::shared_ptr<void>>;

    // Never destroyed, since the destructors of static objects may still call the API.
    Map &all = *new Map;
};

} // namespace cudabeans
