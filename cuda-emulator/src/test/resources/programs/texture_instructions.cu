// Every texture instruction, on every kind of texture. Each number is the hash of 256 results.
#define TEX(modifiers, operands) "tex." modifiers " " RESULT ", " operands
#define SAMPLING(X, g, at, x, y)                                                                   \
    X(TEX_##g, TEX(#g ".v4.f32.f32", at))                                                          \
    X(LEVEL_##g, TEX("level." #g ".v4.f32.f32", at ", " LEVEL))                                    \
    X(GRAD_##g, TEX("grad." #g ".v4.f32.f32", at ", " x ", " y))
#define FLAT(X, g, at, x, y, offset)                                                               \
    SAMPLING(X, g, at, x, y)                                                                       \
    X(MOVED_##g, TEX("base." #g ".v4.u32.f32", at ", " offset))                                    \
    X(FETCH_##g, TEX(#g ".v4.s32.s32", at))
#define INSTRUCTIONS(X)                                                                            \
    FLAT(X, 1d, AT1, X1, Y1, OFFSET1)                                                              \
    FLAT(X, 2d, AT2, X2, Y2, OFFSET2)                                                              \
    FLAT(X, 3d, AT4, X4, Y4, OFFSET4)                                                              \
    FLAT(X, a1d, AT2, X1, Y1, OFFSET1)                                                             \
    FLAT(X, a2d, AT4, X2, Y2, OFFSET2)                                                             \
    SAMPLING(X, cube, AT4, X4, Y4)                                                                 \
    SAMPLING(X, acube, AT4, X4, Y4)                                                                \
    X(MOVED_LEVEL, TEX("level.2d.v4.f32.f32", AT2 ", " LEVEL ", " OFFSET2))                        \
    X(MOVED_GRAD, TEX("grad.2d.v4.f32.f32", AT2 ", " X2 ", " Y2 ", " OFFSET2))                     \
    X(MOVED_FETCH, TEX("2d.v4.u32.s32", AT2 ", " OFFSET2))                                         \
    X(FETCH_LEVEL, TEX("level.2d.v4.u32.s32", AT2 ", " LEVEL))                                     \
    X(PAIRS, "tex.2d.v2.f16x2.f32 {%0, %1}, " AT2)                                                 \
    X(HALVES, "{ .reg .f16 h<4>; tex.2d.v4.f16.f32 {h0, h1, h2, h3}, " AT2                         \
              "; mov.b32 %0, {h0, h1}; mov.b32 %1, {h2, h3}; } mov.b32 %2, 0")                     \
    X(RESIDENT, "{ .reg .pred p; tex.2d.v4.f32.f32 " RESULT "|p, " AT2                             \
                "; selp.u32 %3, 1, 0, p; } mov.b32 %2, 0")                                         \
    X(GATHER_2d, "tld4.r.2d.v4.f32.f32 " RESULT ", " AT2)                                          \
    X(MOVED_GATHER, "tld4.a.2d.v4.u32.f32 " RESULT ", " AT2 ", " OFFSET2)                          \
    X(GATHER_a2d, "tld4.g.a2d.v4.s32.f32 " RESULT ", " AT4)                                        \
    X(GATHER_cube, "tld4.b.cube.v4.f32.f32 " RESULT ", " AT4)                                      \
    X(GATHER_acube, "tld4.r.acube.v4.f32.f32 " RESULT ", " AT4)                                    \
    X(SIZE, "txq.width.b32 %0, [%4]; txq.height.b32 %1, [%4]; txq.depth.b32 %2, [%4]")             \
    X(LEVEL_SIZE, "txq.level.width.b32 %0, [%4], %9; txq.level.depth.b32 %1, [%4], %9")
#include "texture_images.cuh"

static const Format FORMATS[] = {
    {"float", FLOAT, 32, 1},          {"float4", FLOAT, 32, 4},
    {"half2", FLOAT, 16, 2},          {"unorm8x4", UNSIGNED, 8, 4, true},
    {"snorm8x2", SIGNED, 8, 2, true}, {"unorm16", UNSIGNED, 16, 1, true},
    {"snorm16x4", SIGNED, 16, 4, true}, {"srgb4", UNSIGNED, 8, 4, true, true},
    {"srgb2", UNSIGNED, 8, 2, true, true}, {"uchar", UNSIGNED, 8, 1},
    {"char4", SIGNED, 8, 4},          {"ushort2", UNSIGNED, 16, 2},
    {"short", SIGNED, 16, 1},         {"int2", SIGNED, 32, 2}};

struct Shape {
    const char *name;
    cudaExtent extent;
    unsigned flags;
    Instruction first; // of its SAMPLING or FLAT
    std::vector<Instruction> others;

    bool isCube() const { return flags & cudaArrayCubemap; }
    int size(int axis) const {
        size_t found = axis == 0 ? extent.width : axis == 1 ? extent.height : extent.depth;
        return found == 0 ? 1 : found;
    }
};

static const Shape SHAPES[] = {
    {"1d", {37, 0, 0}, 0, TEX_1d, {TEX_2d, TEX_3d}},
    {"2d", {21, 13, 0}, 0, TEX_2d, {GATHER_2d, MOVED_GATHER, RESIDENT, TEX_1d}},
    {"3d", {9, 11, 10}, 0, TEX_3d, {TEX_2d}},
    {"a1d", {19, 0, 3}, cudaArrayLayered, TEX_a1d, {}},
    {"a2d", {16, 9, 3}, cudaArrayLayered, TEX_a2d, {GATHER_a2d}},
    {"cube", {16, 16, 6}, cudaArrayCubemap, TEX_cube, {GATHER_cube}},
    {"acube", {16, 16, 12}, cudaArrayCubemap | cudaArrayLayered, TEX_acube, {GATHER_acube}}};

enum Kind { FLOATS, INTEGERS, GRADIENTS };

static u32 coordinate(int size, bool normalized) {
    if (between(0, 15) == 0) return specialFloat();
    int reach = between(0, 1) * size * 2048;
    float texels = between(-reach - 1024, size * 1024 + reach + 1024) / 1024.0f;
    return bitsOf(normalized ? texels / size : texels);
}

// A GPU only approximates a reciprocal, so the longest component is a power of two.
static void direction(u32 c[3], bool nearCentre) {
    float longest = nearCentre ? 1 : 1 << between(0, 3);
    for (int i = 0; i < 3; i++)
        c[i] = bitsOf(longest * between(-1024, 1024) / (nearCentre ? 4096 : 1024));
    c[nearCentre ? 2 : between(0, 2)] = bitsOf(between(0, 1) ? longest : -longest);
}

// The levels of detail that these give are far from where one level yields to the next.
static void gradients(Operands &a, const Shape &shape) {
    const float lengths[][4] = {{1, 0, 0, 1}, {1, -1, 0, 0}, {1.25f, 0, 1.25f, 0}, {0, 0, 0, 0}};
    const float *chosen = lengths[between(0, 3)];
    float scale = (1 << between(0, 2)) * (shape.isCube() ? 2 : 1);
    for (int axis = 0; axis < 2; axis++) {
        a.x[axis] = bitsOf(chosen[axis] * scale / shape.size(axis));
        a.y[axis] = bitsOf(chosen[2 + axis] * scale / shape.size(axis));
    }
}

static void show(Instruction instruction, u64 texture, const Shape &shape, bool normalized,
                 Kind kind = FLOATS) {
    std::vector<Operands> all(256);
    for (Operands &a : all) {
        u32 *c = a.c;
        if (shape.flags & cudaArrayLayered) *c++ = between(-1, 3);
        for (int axis = 0; axis < 3; axis++) {
            int size = shape.size(axis);
            c[axis] = kind == INTEGERS ? between(-1, size) : coordinate(size, normalized);
            // With three coordinates, a GPU's gradient is lost beside a huge or infinite one.
            if (kind == GRADIENTS && c[axis] << 1 > bitsOf(8) << 1) c[axis] = 0;
            a.offset[axis] = between(-8, 7);
        }
        if (shape.isCube()) direction(c, kind == GRADIENTS);
        if (kind == GRADIENTS) gradients(a, shape);
        a.level = kind == INTEGERS ? between(0, 4) : bitsOf(between(-1000, 4000) / 1000.0f);
        if (instruction == FETCH_LEVEL) c[0] = c[1] = 0;
    }
    printf(" %08x", hashOfResults(instruction, texture, all));
}

// All settings but the format's are seeded.
static u64 createTexture(const cudaResourceDesc &resource, Format format, cudaTextureDesc sampling,
                         const cudaResourceViewDesc *view = nullptr) {
    for (auto &mode : sampling.addressMode) mode = cudaTextureAddressMode(between(0, 3));
    for (float &color : sampling.borderColor) color = between(-4, 8) / 4.0f;
    sampling.readMode = cudaTextureReadMode(format.scaled);
    sampling.sRGB = format.srgb;
    u64 texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &sampling, view));
    return texture;
}

static bool givesFloats(Format format) {
    return format.kind == FLOAT || format.scaled;
}

static void plain(const cudaResourceDesc &resource, const Shape &shape, Format format) {
    printf("%s %s:", shape.name, format.name);
    for (int round = 0; round < (givesFloats(format) ? 4 : 2); round++) {
        cudaTextureDesc sampling = {};
        bool normalized = sampling.normalizedCoords = round % 2;
        sampling.filterMode = cudaTextureFilterMode(round / 2);
        sampling.seamlessCubemap = shape.isCube() && normalized;
        u64 texture = createTexture(resource, format, sampling);
        show(shape.first, texture, shape, normalized);
        if (!shape.isCube()) show(Instruction(shape.first + 3), texture, shape, normalized);
        if (round == 0 && !shape.isCube())
            show(Instruction(shape.first + 4), texture, shape, false, INTEGERS);
        if (round == 3 || (round == 0 && !shape.isCube()))
            for (Instruction other : shape.others) show(other, texture, shape, normalized);
        if (round == 0) show(SIZE, texture, shape, false);
        if (round == 0 && shape.first == TEX_2d) show(MOVED_FETCH, texture, shape, false, INTEGERS);
        if (round % 3 == 0 && shape.first == TEX_2d && givesFloats(format))
            show(round == 0 ? PAIRS : HALVES, texture, shape, normalized);
        CHECK(cudaDestroyTextureObject(texture));
    }
    printf("\n");
}

static void mipmapped(const Shape &shape, Format format) {
    printf("%s %s levels:", shape.name, format.name);
    cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
    cudaMipmappedArray_t &mipmap = resource.res.mipmap.mipmap;
    cudaChannelFormatDesc description = format.description();
    CHECK(cudaMallocMipmappedArray(&mipmap, &description, shape.extent, 4, shape.flags));
    for (int i = 0; i < 4; i++) {
        cudaArray_t level;
        CHECK(cudaGetMipmappedArrayLevel(&level, mipmap, i));
        transfer(level, format, cudaMemcpyHostToDevice);
    }
    for (int round = 0; round < 4; round++) {
        cudaTextureDesc sampling = {};
        sampling.normalizedCoords = true;
        sampling.filterMode = cudaTextureFilterMode(round % 2);
        sampling.mipmapFilterMode = cudaTextureFilterMode(round / 2);
        sampling.mipmapLevelBias = round < 2 ? 0 : between(-100, 100) / 100.0f;
        sampling.minMipmapLevelClamp = round == 2 ? 0.7f : 0;
        sampling.maxMipmapLevelClamp = round == 2 ? 2.3f : 9;
        sampling.seamlessCubemap = shape.isCube() && round == 3;
        u64 texture = createTexture(resource, format, sampling);
        show(shape.first, texture, shape, true);
        show(Instruction(shape.first + 1), texture, shape, true);
        if (round < 2) show(Instruction(shape.first + 2), texture, shape, true, GRADIENTS);
        if (round == 0) show(LEVEL_SIZE, texture, shape, false, INTEGERS);
        if (round == 1 && shape.first == TEX_2d) {
            show(MOVED_LEVEL, texture, shape, true);
            show(MOVED_GRAD, texture, shape, true, GRADIENTS);
            show(FETCH_LEVEL, texture, shape, false, INTEGERS);
        }
        CHECK(cudaDestroyTextureObject(texture));
    }
    CHECK(cudaFreeMipmappedArray(mipmap));
    printf("\n");
}

static void inMemory(Format format) {
    Shape shape = SHAPES[1];
    shape.name = "pitched";
    const size_t pitch = 352;
    std::vector<char> texels = randomTexels(format, pitch * shape.extent.height / format.bytes());
    void *memory;
    CHECK(cudaMalloc(&memory, texels.size()));
    CHECK(cudaMemcpy(memory, texels.data(), texels.size(), cudaMemcpyHostToDevice));
    cudaResourceDesc resource = {cudaResourceTypePitch2D};
    resource.res.pitch2D = {memory, format.description(), shape.extent.width, shape.extent.height,
                            pitch};
    plain(resource, shape, format);

    resource = {cudaResourceTypeLinear};
    resource.res.linear = {memory, format.description(), 30 * format.bytes()};
    u64 texture = createTexture(resource, format, {});
    printf("linear %s:", format.name);
    show(FETCH_1d, texture, SHAPES[0], false, INTEGERS);
    show(TEX_1d, texture, SHAPES[0], false);
    show(SIZE, texture, SHAPES[0], false);
    printf("\n");
}

static void viewed() {
    const Shape &shape = SHAPES[4];
    const Format format = {"uint", UNSIGNED, 32, 1};
    cudaResourceDesc resource = randomArray(format, shape.extent, shape.flags);
    printf("views:");
    for (auto seen : {cudaResViewFormatSignedChar4, cudaResViewFormatUnsignedShort2,
                      cudaResViewFormatHalf2, cudaResViewFormatFloat1}) {
        cudaResourceViewDesc view = {seen, 16, 9, 3, 0, 0, 1, 2};
        show(TEX_a2d, createTexture(resource, format, {}, &view), shape, false);
    }
    printf("\n");
}

// The larger a texture is, the more bits of a normalised coordinate count.
static void large() {
    printf("large:");
    for (size_t width : {8191, 8193, 65535, 65537}) {
        Shape shape = {"", {width, 3, 0}};
        cudaTextureDesc sampling = {};
        sampling.normalizedCoords = true;
        sampling.filterMode = cudaFilterModeLinear;
        cudaResourceDesc resource = randomArray(FORMATS[0], shape.extent, 0);
        show(TEX_2d, createTexture(resource, FORMATS[0], sampling), shape, true);
    }
    printf("\n");
}

int main() {
    for (Format format : FORMATS) {
        for (const Shape &shape : SHAPES) {
            cudaResourceDesc resource = randomArray(format, shape.extent, shape.flags);
            plain(resource, shape, format);
            CHECK(cudaFreeArray(resource.res.array.array));
            if (givesFloats(format)) mipmapped(shape, format);
        }
        inMemory(format);
    }
    viewed();
    large();
    return 0;
}
