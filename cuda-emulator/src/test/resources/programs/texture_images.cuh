// Seeded images, and a way to run one instruction on many operands and hash what it gives.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <vector>

typedef unsigned u32;
typedef unsigned long long u64;

#define CHECK(call)                                                                                \
    if (cudaError_t error = call) {                                                                \
        printf("%s: %s\n", #call, cudaGetErrorName(error));                                        \
        exit(1);                                                                                   \
    }

static u64 seed = 1;

static u32 randomBits() {
    seed = seed * 6364136223846793005ull + 1442695040888963407ull;
    return seed >> 32;
}

static int between(int lowest, int highest) {
    return lowest + int(randomBits() % (highest - lowest + 1));
}

static u32 bitsOf(float number) {
    u32 bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static u32 specialFloat() {
    const u32 all[] = {0,          0x80000000, 0x7f800000, 0xff800000, 0x7fc00000, 0x80000001,
                       0x00800001, 0x7f7fffff, 0xcf32d05e, 0xb3d6bf95, 0x3f7fffff, 0x47800040};
    return all[between(0, 11)];
}

static u32 hashOf(const void *data, size_t bytes) {
    u32 hash = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        hash = (hash ^ static_cast<const unsigned char *>(data)[i]) * 16777619u;
    return hash;
}

struct Format {
    const char *name;
    cudaChannelFormatKind kind;
    int bits, channels;
    bool scaled, srgb;

    size_t bytes() const { return bits / 8 * channels; }
    cudaChannelFormatDesc description() const {
        return {bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 2 ? bits : 0,
                kind};
    }
};

static const cudaChannelFormatKind SIGNED = cudaChannelFormatKindSigned,
                                   UNSIGNED = cudaChannelFormatKindUnsigned,
                                   FLOAT = cudaChannelFormatKindFloat;

// Floats have both signs and exponents that overlap, and a few are special.
static std::vector<char> randomTexels(Format format, size_t count) {
    std::vector<char> texels(count * format.bytes());
    for (size_t at = 0; at < texels.size(); at += format.bits / 8) {
        u32 bits = randomBits();
        if (format.kind == FLOAT && format.bits == 32)
            bits = bits % 64 == 0 ? specialFloat() : (bits & 0x807fffff) | between(120, 132) << 23;
        memcpy(&texels[at], &bits, format.bits / 8);
    }
    return texels;
}

// Fills the array with new texels, or returns those that it holds.
static std::vector<char> transfer(cudaArray_t array, Format format, cudaMemcpyKind kind) {
    cudaMemcpy3DParms copy = {};
    cudaExtent &size = copy.extent;
    CHECK(cudaArrayGetInfo(nullptr, &size, nullptr, array));
    size.height += size.height == 0;
    size.depth += size.depth == 0;
    std::vector<char> texels = randomTexels(format, size.width * size.height * size.depth);
    bool fills = kind == cudaMemcpyHostToDevice;
    (fills ? copy.dstArray : copy.srcArray) = array;
    (fills ? copy.srcPtr : copy.dstPtr) = cudaPitchedPtr{texels.data(), size.width * format.bytes(), size.width,
                                           size.height};
    copy.kind = kind;
    CHECK(cudaMemcpy3D(&copy));
    return texels;
}

static cudaResourceDesc randomArray(Format format, cudaExtent extent, unsigned flags) {
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc description = format.description();
    CHECK(cudaMalloc3DArray(&resource.res.array.array, &description, extent, flags));
    transfer(resource.res.array.array, format, cudaMemcpyHostToDevice);
    return resource;
}

struct Operands {
    u32 c[4], level, x[4], y[4], offset[4];
};

// In an instruction's text, %0 to %3 are results, %4 is the object, and Operands follow in order.
#define RESULT "{%0, %1, %2, %3}"
#define AT1 "[%4, {%5}]"
#define AT2 "[%4, {%5, %6}]"
#define AT4 "[%4, {%5, %6, %7, %8}]"
#define LEVEL "%9"
#define X1 "{%10}"
#define X2 "{%10, %11}"
#define X4 "{%10, %11, %12, %13}"
#define Y1 "{%14}"
#define Y2 "{%14, %15}"
#define Y4 "{%14, %15, %16, %17}"
#define OFFSET1 "{%18}"
#define OFFSET2 "{%18, %19}"
#define OFFSET4 "{%18, %19, %20, %21}"
#define FOUR(a) "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3])
#define NAME(name, text) name,
#define CASE(name, text)                                                                           \
    case name:                                                                                     \
        asm volatile(text ";"                                                                      \
                     : "+r"(d.x), "+r"(d.y), "+r"(d.z), "+r"(d.w)                                  \
                     : "l"(object), FOUR(a.c), "r"(a.level), FOUR(a.x), FOUR(a.y), FOUR(a.offset)  \
                     : "memory");                                                                  \
        break;

// The including file lists its instructions.
enum Instruction { INSTRUCTIONS(NAME) };

__global__ void execute(Instruction instruction, u64 object, const Operands *all, uint4 *results) {
    const Operands a = all[threadIdx.x];
    uint4 d = {};
    switch (instruction) { INSTRUCTIONS(CASE) }
    results[threadIdx.x] = d;
}

static u32 hashOfResults(Instruction instruction, u64 object, const std::vector<Operands> &all) {
    static Operands *operands;
    static uint4 *results;
    if (operands == nullptr) {
        CHECK(cudaMallocManaged(&operands, 256 * sizeof *operands));
        CHECK(cudaMallocManaged(&results, 256 * sizeof *results));
    }
    memcpy(operands, all.data(), all.size() * sizeof *operands);
    execute<<<1, all.size()>>>(instruction, object, operands, results);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    return hashOf(results, all.size() * sizeof *results);
}
