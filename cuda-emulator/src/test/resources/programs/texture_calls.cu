// What the calls for arrays, textures and surfaces answer, to good arguments and to bad ones.
#include <cstdio>
#include <cstring>
#include <initializer_list>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

static const cudaChannelFormatKind SIGNED = cudaChannelFormatKindSigned,
                                   UNSIGNED = cudaChannelFormatKindUnsigned,
                                   FLOAT = cudaChannelFormatKindFloat;
static const cudaChannelFormatDesc BYTE = {8, 0, 0, 0, UNSIGNED}, SHORT = {16, 0, 0, 0, SIGNED},
                                   INT = {32, 0, 0, 0, SIGNED}, HALF = {16, 0, 0, 0, FLOAT},
                                   SINGLE = {32, 0, 0, 0, FLOAT}, THREE = {8, 8, 8, 0, UNSIGNED},
                                   FLOAT4 = {32, 32, 32, 32, FLOAT};
enum { LAYERED = 1, SURFACE = 2, CUBE = 4, GATHER = 8 };

static void describe(cudaArray_t array) {
    cudaChannelFormatDesc format;
    cudaExtent extent;
    unsigned flags;
    cudaArrayGetInfo(&format, &extent, &flags, array);
    printf("[%zu %zu %zu, flags %u, %d %d %d %d kind %d] ", extent.width, extent.height,
           extent.depth, flags, format.x, format.y, format.z, format.w, format.f);
}

static cudaError_t flat(cudaChannelFormatDesc format, size_t width, size_t height, unsigned flags) {
    cudaArray_t array;
    cudaError_t error = cudaMallocArray(&array, &format, width, height, flags);
    if (error == cudaSuccess && array != nullptr) {
        describe(array);
        cudaFreeArray(array);
    }
    return error;
}

static cudaError_t solid(cudaExtent extent, unsigned flags) {
    cudaArray_t array;
    cudaError_t error = cudaMalloc3DArray(&array, &BYTE, extent, flags);
    if (error == cudaSuccess && array != nullptr) {
        describe(array);
        cudaFreeArray(array);
    }
    return error;
}

static cudaError_t mipmapped(cudaExtent extent, unsigned levels, unsigned flags) {
    cudaMipmappedArray_t mipmap;
    cudaError_t error = cudaMallocMipmappedArray(&mipmap, &BYTE, extent, levels, flags);
    if (error == cudaSuccess && mipmap != nullptr) {
        cudaArray_t array;
        for (int i = 0; cudaGetMipmappedArrayLevel(&array, mipmap, i) == cudaSuccess; i++)
            describe(array);
        cudaFreeMipmappedArray(mipmap);
    }
    return error;
}

static void shapes() {
    const cudaChannelFormatDesc formats[] = {
        BYTE, HALF, THREE, FLOAT4, {8, 0, 0, 0, FLOAT}, {64, 0, 0, 0, FLOAT}, {8, 16, 0, 0, SIGNED},
        {0, 0, 0, 0, SIGNED}, {8, 0, 8, 0, SIGNED}, {8, 8, 0, 8, SIGNED}, {0, 8, 0, 0, SIGNED},
        {24, 0, 0, 0, SIGNED}, {8, 0, 0, 0, cudaChannelFormatKindNone},
        {8, 0, 0, 0, cudaChannelFormatKind(99)}};
    for (auto format : formats) SHOW(flat(format, 4, 4, 0));
    SHOW(flat(BYTE, 0, 0, 0));
    SHOW(flat(BYTE, 0, 4, 0));
    SHOW(flat(THREE, 0, 4, 0));
    SHOW(flat(BYTE, 4, 4, LAYERED));
    SHOW(flat(BYTE, 4, 4, CUBE));
    SHOW(flat(BYTE, 4, 4, SURFACE | GATHER));
    SHOW(flat(BYTE, 4, 0, GATHER));
    SHOW(flat(BYTE, 4, 4, 0x10));
    SHOW(flat(BYTE, 4, 4, 0x20));
    SHOW(flat(BYTE, 4, 4, 0x1000));
    const struct {
        cudaExtent extent;
        unsigned flags;
    } cases[] = {
        {{0, 0, 0}, 0}, {{0, 4, 4}, 0}, {{4, 0, 4}, 0}, {{4, 0, 0}, 0}, {{4, 3, 1}, 0},
        {{4, 0, 2}, LAYERED}, {{4, 3, 0}, LAYERED}, {{4, 3, 2}, LAYERED | SURFACE},
        {{4, 4, 6}, CUBE}, {{4, 3, 6}, CUBE}, {{4, 4, 12}, CUBE}, {{4, 4, 12}, CUBE | LAYERED},
        {{4, 4, 8}, CUBE | LAYERED}, {{4, 4, 0}, CUBE | LAYERED}, {{4, 4, 4}, GATHER},
        {{4, 4, 4}, GATHER | LAYERED}, {{4, 4, 6}, GATHER | CUBE}, {{4, 4, 0}, GATHER},
        {{131072, 0, 0}, 0}, {{131073, 0, 0}, 0}, {{32768, 0, 0}, SURFACE},
        {{32769, 0, 0}, SURFACE}, {{131072, 1, 0}, SURFACE}, {{131073, 1, 0}, 0},
        {{1, 65536, 0}, 0}, {{1, 65537, 0}, 0}, {{32769, 1, 0}, GATHER}, {{16384, 1, 1}, 0},
        {{16385, 1, 1}, 0}, {{1, 1, 32768}, 0}, {{1, 1, 32769}, 0}, {{1, 1, 32768}, SURFACE},
        {{32769, 0, 1}, LAYERED}, {{1, 1, 2048}, LAYERED}, {{1, 1, 2049}, LAYERED},
        {{1, 1, 2046}, CUBE | LAYERED}, {{1, 1, 2052}, CUBE | LAYERED},
        {{1, 1, 12276}, CUBE | LAYERED}, {{1, 1, 12282}, CUBE | LAYERED},
        {{16384, 16384, 16384}, 0}};
    for (auto one : cases) {
        printf("%zu %zu %zu, flags %u: ", one.extent.width, one.extent.height, one.extent.depth,
               one.flags);
        SHOW(solid(one.extent, one.flags));
    }
    SHOW(mipmapped({9, 3, 0}, 99, 0));
    SHOW(mipmapped({9, 0, 0}, 0, 0));
    SHOW(mipmapped({2, 2, 8}, 9, SURFACE));
    SHOW(mipmapped({2, 2, 8}, 9, LAYERED));
    SHOW(mipmapped({2, 2, 6}, 9, CUBE));
    SHOW(mipmapped({4, 4, 0}, 2, GATHER));
    SHOW(mipmapped({0, 0, 0}, 1, 0));
    SHOW(mipmapped({32769, 0, 0}, 2, 0));
    SHOW(mipmapped({32769, 1, 0}, 1, 0));
}

static cudaResourceDesc array(cudaChannelFormatDesc format, unsigned flags = 0, size_t depth = 0) {
    cudaResourceDesc resource = {};
    cudaMalloc3DArray(&resource.res.array.array, &format, {8, 8, depth}, flags);
    return resource;
}

static cudaResourceDesc mipmap(cudaChannelFormatDesc format) {
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {8, 8, 0}, 3, SURFACE);
    return resource;
}

static cudaResourceDesc linear(void *start, cudaChannelFormatDesc format, size_t bytes) {
    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {start, format, bytes};
    return resource;
}

static cudaResourceDesc pitched(void *start, size_t width, size_t height, size_t pitch) {
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {start, SINGLE, width, height, pitch};
    return resource;
}

static cudaError_t texture(cudaResourceDesc resource, cudaTextureDesc sampling = {},
                           const cudaResourceViewDesc *view = nullptr) {
    cudaTextureObject_t object;
    cudaError_t error = cudaCreateTextureObject(&object, &resource, &sampling, view);
    if (error == cudaSuccess) {
        cudaTextureDesc s;
        cudaResourceDesc r;
        cudaGetTextureObjectTextureDesc(&s, object);
        cudaGetTextureObjectResourceDesc(&r, object);
        printf("[%d%d%d %d %d %d %g %d %u %d %g %g %g %d %d, type %d %d] ", s.addressMode[0],
               s.addressMode[1], s.addressMode[2], s.filterMode, s.readMode, s.sRGB,
               s.borderColor[1], s.normalizedCoords, s.maxAnisotropy, s.mipmapFilterMode,
               s.mipmapLevelBias, s.minMipmapLevelClamp, s.maxMipmapLevelClamp,
               s.disableTrilinearOptimization, s.seamlessCubemap, r.resType,
               r.res.array.array == resource.res.array.array);
        cudaDestroyTextureObject(object);
    }
    return error;
}

static cudaError_t viewed(cudaResourceDesc resource, cudaResourceViewDesc view,
                          cudaTextureDesc sampling = {}) {
    return texture(resource, sampling, &view);
}

static cudaError_t surface(cudaResourceDesc resource) {
    cudaSurfaceObject_t object;
    cudaError_t error = cudaCreateSurfaceObject(&object, &resource);
    if (error == cudaSuccess) {
        cudaResourceDesc r;
        cudaGetSurfaceObjectResourceDesc(&r, object);
        printf("[type %d %d] ", r.resType, r.res.array.array == resource.res.array.array);
        cudaDestroySurfaceObject(object);
    }
    return error;
}

// The default sampling, but for one field.
#define WITH(field, value)                                                                         \
    [] {                                                                                           \
        cudaTextureDesc sampling = {};                                                             \
        int number = value;                                                                        \
        memcpy(&sampling.field, &number, sizeof number);                                           \
        return sampling;                                                                           \
    }()

static void objects() {
    char *memory, *managed, *pinned;
    alignas(512) static char host[512];
    cudaMalloc(&memory, 4096);
    cudaMallocManaged(&managed, 4096);
    cudaMallocHost(&pinned, 4096);
    cudaTextureDesc filtered = WITH(filterMode, 1), scaled = WITH(readMode, 1), both = filtered;
    both.readMode = cudaReadModeNormalizedFloat;
    for (auto format : {BYTE, SHORT, INT, HALF, SINGLE}) {
        SHOW(texture(array(format), filtered));
        SHOW(texture(array(format), scaled));
        SHOW(texture(array(format), both));
        SHOW(texture(array(format), WITH(sRGB, 1)));
        SHOW(texture(mipmap(format), WITH(mipmapFilterMode, 1)));
        SHOW(texture(linear(memory, format, 64), filtered));
    }
    cudaTextureDesc full = {{cudaAddressModeMirror, cudaAddressModeBorder, cudaAddressModeClamp},
                            cudaFilterModeLinear, cudaReadModeNormalizedFloat, 7, {1, 2, 3, 4}, 5,
                            40, cudaFilterModeLinear, 0.3f, 1.1f, 77, 3};
    SHOW(texture(mipmap(BYTE), full));
    SHOW(texture(array(BYTE), full));
    SHOW(texture(linear(memory, BYTE, 64), full));
    SHOW(texture(array(BYTE), WITH(mipmapFilterMode, 1)));
    SHOW(texture(array(SINGLE), WITH(addressMode[1], 4)));
    SHOW(texture(array(SINGLE), WITH(filterMode, 2)));
    SHOW(texture(array(BYTE), WITH(readMode, 2)));
    SHOW(texture(mipmap(SINGLE), WITH(mipmapFilterMode, 2)));
    SHOW(texture(array(SINGLE), WITH(seamlessCubemap, 1)));
    SHOW(texture(array(SINGLE, CUBE, 6), WITH(seamlessCubemap, 1)));
    SHOW(texture({cudaResourceTypeArray}));
    SHOW(texture({cudaResourceTypeMipmappedArray}));
    SHOW(texture({cudaResourceType(4)}));
    SHOW(texture(linear(nullptr, SINGLE, 64)));
    SHOW(texture(linear(nullptr, SINGLE, 0)));
    SHOW(texture(linear(host, SINGLE, 64)));
    SHOW(texture(linear(managed, SINGLE, 64)));
    SHOW(texture(linear(pinned, SINGLE, 64)));
    for (int offset : {4, 32, 256, 512}) SHOW(texture(linear(memory + offset, SINGLE, 64)));
    for (size_t bytes : {0, 2, 6, 4100, 1 << 29}) SHOW(texture(linear(memory, SINGLE, bytes)));
    SHOW(texture(linear(memory, BYTE, (1ull << 31) + 1)));
    SHOW(texture(linear(memory, THREE, 48)));
    SHOW(texture(pitched(memory, 8, 8, 32), filtered));
    for (int offset : {4, 32, 256, 512}) SHOW(texture(pitched(memory + offset, 8, 8, 32)));
    SHOW(texture(pitched(memory, 8, 8, 48)));
    SHOW(texture(pitched(memory, 9, 8, 32)));
    SHOW(texture(pitched(memory, 0, 8, 32)));
    SHOW(texture(pitched(memory, 8, 1, 0)));
    SHOW(texture(pitched(memory, 8, 200, 32)));
    SHOW(texture(pitched(memory, 8, 65001, 32)));
    SHOW(texture(pitched(memory, 8, 1, 1 << 21)));
    SHOW(texture(pitched(host, 8, 8, 32)));
    SHOW(texture(pitched(nullptr, 8, 8, 32)));

    SHOW(viewed(array(INT), {cudaResViewFormatFloat1, 8, 8}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat1, 8, 8}, filtered));
    SHOW(viewed(array(INT), {cudaResViewFormatUnsignedChar4, 8, 8}));
    SHOW(viewed(array(INT), {cudaResViewFormatUnsignedChar4, 8, 8}, scaled));
    SHOW(viewed(array(SINGLE), {cudaResViewFormatSignedInt1, 8, 8}, filtered));
    SHOW(viewed(array(INT), {cudaResViewFormatNone, 8, 8}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat2, 8, 8}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat2, 4, 8}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat1, 4, 8}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat1, 8, 8, 1}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat1, 8, 8, 0, 0, 1}));
    SHOW(viewed(array(INT), {cudaResViewFormatFloat1, 8, 8, 0, 0, 0, 0, 1}));
    SHOW(viewed(array(INT), {cudaResourceViewFormat(99), 8, 8}));
    SHOW(viewed(mipmap(INT), {cudaResViewFormatFloat1, 8, 8, 0, 1, 2}));
    SHOW(viewed(mipmap(INT), {cudaResViewFormatFloat1, 8, 8, 0, 1, 3}));
    SHOW(viewed(mipmap(INT), {cudaResViewFormatFloat1, 8, 8, 0, 2, 1}));
    SHOW(viewed(array(INT, LAYERED, 3), {cudaResViewFormatFloat1, 8, 8, 3, 0, 0, 1, 2}));
    SHOW(viewed(array(INT, LAYERED, 3), {cudaResViewFormatFloat1, 8, 8, 3, 0, 0, 1, 3}));
    SHOW(viewed(array(INT, LAYERED, 3), {cudaResViewFormatFloat1, 8, 8, 3, 0, 0, 2, 1}));
    SHOW(viewed(linear(memory, INT, 32), {cudaResViewFormatFloat1, 8}));

    SHOW(surface(array(INT, SURFACE)));
    SHOW(surface(array(INT)));
    SHOW(surface(mipmap(INT)));
    SHOW(surface(linear(memory, INT, 64)));
    SHOW(surface(pitched(memory, 8, 8, 32)));
    SHOW(surface({cudaResourceTypeArray}));
}

static void handles() {
    cudaResourceDesc resource = array(INT, SURFACE), levels = mipmap(INT), gotten;
    cudaArray_t plain = resource.res.array.array, level, again;
    cudaChannelFormatDesc format;
    cudaTextureDesc sampling = {};
    cudaResourceViewDesc view = {cudaResViewFormatFloat1, 8, 8}, seen = {};
    unsigned long long object, other;
    size_t width = 0;
    SHOW(cudaMallocArray(nullptr, &INT, 4));
    SHOW(cudaMallocArray(&level, nullptr, 4));
    SHOW(cudaGetChannelDesc(&format, plain));
    printf("%d %d %d\n", format.x, format.y, format.f);
    SHOW(cudaGetChannelDesc(nullptr, plain));
    SHOW(cudaGetChannelDesc(&format, nullptr));
    SHOW(cudaArrayGetInfo(nullptr, nullptr, nullptr, plain));
    SHOW(cudaArrayGetInfo(&format, nullptr, nullptr, nullptr));
    for (auto one : {BYTE, SHORT, INT, {32, 32, 0, 0, FLOAT}, FLOAT4}) {
        SHOW(cudaDeviceGetTexture1DLinearMaxWidth(&width, &one, 0));
        printf("%zu\n", width);
    }
    SHOW(cudaDeviceGetTexture1DLinearMaxWidth(&width, &THREE, 0));
    SHOW(cudaDeviceGetTexture1DLinearMaxWidth(&width, &BYTE, 99));
    SHOW(cudaDeviceGetTexture1DLinearMaxWidth(nullptr, &BYTE, 0));
    SHOW(cudaCreateTextureObject(nullptr, &resource, &sampling, nullptr));
    SHOW(cudaCreateTextureObject(&object, nullptr, &sampling, nullptr));
    SHOW(cudaCreateTextureObject(&object, &resource, nullptr, nullptr));
    SHOW(cudaCreateSurfaceObject(nullptr, &resource));
    SHOW(cudaCreateSurfaceObject(&object, nullptr));
    SHOW(cudaCreateTextureObject(&object, &resource, &sampling, nullptr));
    SHOW(cudaGetTextureObjectResourceViewDesc(&seen, object));
    SHOW(cudaGetTextureObjectTextureDesc(nullptr, object));
    SHOW(cudaCreateTextureObject(&other, &resource, &sampling, &view));
    SHOW(cudaGetTextureObjectResourceViewDesc(&seen, other));
    printf("%d %zu %zu\n", seen.format, seen.width, seen.height);
    SHOW(cudaDestroyTextureObject(object));
    SHOW(cudaDestroyTextureObject(object));
    SHOW(cudaGetTextureObjectResourceDesc(&gotten, object));
    SHOW(cudaGetTextureObjectTextureDesc(&sampling, 0));
    SHOW(cudaDestroyTextureObject(0));
    SHOW(cudaDestroyTextureObject(12345));
    SHOW(cudaCreateSurfaceObject(&object, &resource));
    SHOW(cudaDestroySurfaceObject(object));
    SHOW(cudaDestroySurfaceObject(object));
    SHOW(cudaGetSurfaceObjectResourceDesc(&gotten, object));
    SHOW(cudaDestroySurfaceObject(0));
    SHOW(cudaFreeArray(plain));
    SHOW(cudaDestroyTextureObject(other));
    SHOW(cudaFreeArray(nullptr));
    SHOW(cudaGetMipmappedArrayLevel(&level, levels.res.mipmap.mipmap, 3));
    SHOW(cudaGetMipmappedArrayLevel(&level, nullptr, 0));
    SHOW(cudaGetMipmappedArrayLevel(nullptr, levels.res.mipmap.mipmap, 0));
    SHOW(cudaGetMipmappedArrayLevel(&level, levels.res.mipmap.mipmap, 1));
    SHOW(cudaGetMipmappedArrayLevel(&again, levels.res.mipmap.mipmap, 1));
    printf("%d\n", level == again);
    SHOW(cudaFreeArray(level));
    SHOW(cudaFreeMipmappedArray(levels.res.mipmap.mipmap));
    SHOW(cudaFreeMipmappedArray(nullptr));
}

#define LIMIT(field)                                                                               \
    printf(#field);                                                                                \
    for (size_t i = 0; i < sizeof device.field / sizeof(int); i++)                                 \
        printf(" %d", reinterpret_cast<int *>(&device.field)[i]);                                  \
    printf("\n")

static void limits() {
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    LIMIT(maxTexture1D);
    LIMIT(maxTexture1DMipmap);
    LIMIT(maxTexture2D);
    LIMIT(maxTexture2DMipmap);
    LIMIT(maxTexture2DLinear);
    LIMIT(maxTexture2DGather);
    LIMIT(maxTexture3D);
    LIMIT(maxTexture3DAlt);
    LIMIT(maxTextureCubemap);
    LIMIT(maxTexture1DLayered);
    LIMIT(maxTexture2DLayered);
    LIMIT(maxTextureCubemapLayered);
    LIMIT(maxSurface1D);
    LIMIT(maxSurface2D);
    LIMIT(maxSurface3D);
    LIMIT(maxSurface1DLayered);
    LIMIT(maxSurface2DLayered);
    LIMIT(maxSurfaceCubemap);
    LIMIT(maxSurfaceCubemapLayered);
    printf("surfaceAlignment %zu\n", device.surfaceAlignment);
}

int main() {
    limits();
    shapes();
    objects();
    handles();
    return 0;
}
