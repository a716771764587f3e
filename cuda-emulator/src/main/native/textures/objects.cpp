// Texture and surface objects.
#include "core/memory.h"
#include "textures/storage.h"

#include <map>
#include <set>

namespace cudabeans {
namespace {

using Handle = unsigned long long;

enum class Kind { TEXTURE, SURFACE };

struct Object {
    Kind kind;
    cudaResourceDesc resource;
    cudaTextureDesc sampling;
    cudaResourceViewDesc view;
};

struct Objects {
    u64 created = 0;
    std::map<Handle, Object> byHandle;
    std::set<std::pair<u64, Handle>> byArray;
};

Objects &objects() {
    static Objects *only = new Objects;
    return *only;
}

u64 addressIn(Handle handle) {
    return handle % (1ull << CB_ADDRESS_BITS);
}

cb_descriptor &descriptorOf(Handle handle) {
    return *reinterpret_cast<cb_descriptor *>(backingOf(addressIn(handle)));
}

u64 arrayIn(const cudaResourceDesc &resource) {
    return resource.resType == cudaResourceTypeArray ? addressOf(resource.res.array.array)
           : resource.resType == cudaResourceTypeMipmappedArray
               ? addressOf(resource.res.mipmap.mipmap)
               : 0;
}

Handle createObject(const Object &object, cb_descriptor descriptor) {
    u64 address = allocate(sizeof descriptor, MemoryKind::DEVICE, Owner::HOST);
    require(address != 0, cudaErrorMemoryAllocation);
    if (checking) {
        noteInitialized(address, "");
    }
    Handle handle = ++objects().created << CB_ADDRESS_BITS | address;
    descriptor.key = object.kind == Kind::TEXTURE ? handle : ~handle;
    descriptorOf(handle) = descriptor;
    objects().byHandle[handle] = object;
    objects().byArray.insert({arrayIn(object.resource), handle});
    return handle;
}

bool objectExists(Handle handle, Kind kind) {
    auto found = objects().byHandle.find(handle);
    return found != objects().byHandle.end() && found->second.kind == kind;
}

const Object &objectOf(Handle handle, Kind kind) {
    require(objectExists(handle, kind));
    return objects().byHandle[handle];
}

// A GPU's runtime accepts any number here.
cudaError_t destroyObject(Handle handle, Kind kind) {
    return call([&] {
        if (objectExists(handle, kind)) {
            synchronize();
        }
        // Another thread may have destroyed it during the wait.
        if (objectExists(handle, kind)) {
            descriptorOf(handle).key = 0;
            release(*allocationAt(addressIn(handle)));
            objects().byArray.erase({arrayIn(objectOf(handle, kind).resource), handle});
            objects().byHandle.erase(handle);
        }
    });
}

// A GPU keeps these settings as single bits.
cudaTextureDesc withPlainFlags(cudaTextureDesc sampling) {
    sampling.readMode = cudaTextureReadMode(sampling.readMode != cudaReadModeElementType);
    for (int *flag : {&sampling.sRGB, &sampling.normalizedCoords, &sampling.seamlessCubemap,
                      &sampling.disableTrilinearOptimization}) {
        *flag = *flag != 0;
    }
    return sampling;
}

} // namespace

void disableObjectsOf(const void *array) {
    auto &byArray = objects().byArray;
    for (auto next = byArray.lower_bound({addressOf(array), 0});
         next != byArray.end() && next->first == addressOf(array); ++next) {
        descriptorOf(next->second).key = 0;
    }
}

void forgetObjects() {
    for (const auto &entry : objects().byHandle) {
        descriptorOf(entry.first).key = 0;
    }
    objects().byHandle.clear();
    objects().byArray.clear();
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view) {
    return call([&] {
        require(texture != nullptr && resource != nullptr);
        require(sampling != nullptr, cudaErrorInvalidResourceHandle);
        *texture = createObject({Kind::TEXTURE, *resource, withPlainFlags(*sampling),
                                 view != nullptr ? *view : cudaResourceViewDesc{}},
                                describeTexture(*resource, *sampling, view));
    });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
    return destroyObject(texture, Kind::TEXTURE);
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t texture) {
    return call([&] { give(resource, objectOf(texture, Kind::TEXTURE).resource); });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture) {
    return call([&] {
        require(sampling != nullptr, cudaErrorInvalidResourceHandle);
        *sampling = objectOf(texture, Kind::TEXTURE).sampling;
    });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture) {
    return call([&] { give(view, objectOf(texture, Kind::TEXTURE).view); });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const cudaResourceDesc *resource) {
    return call([&] {
        require(surface != nullptr && resource != nullptr);
        *surface = createObject({Kind::SURFACE, *resource, {}, {}}, describeSurface(*resource));
    });
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface) {
    return destroyObject(surface, Kind::SURFACE);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface) {
    return call([&] { give(resource, objectOf(surface, Kind::SURFACE).resource); });
}
