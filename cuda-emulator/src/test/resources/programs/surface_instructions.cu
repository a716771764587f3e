// Every surface instruction. Each number is a hash of results, or of a surface after its writes.
#define ACCESS(X, g, at, mode)                                                                     \
    X(LOAD_##g##mode, "suld.b." #g ".b32." #mode " {%0}, " at)                                     \
    X(STORE_##g##mode, "sust.b." #g ".b32." #mode " " at ", " X1)
#define MODES(X, g, at) ACCESS(X, g, at, trap) ACCESS(X, g, at, clamp) ACCESS(X, g, at, zero)
#define NARROW(text) "{ .reg .b16 h<2>; mov.b32 {h0, h1}, %10; " text "; mov.b32 %0, {h0, h1}; }"
#define WIDE(text) "{ .reg .b64 w; mov.b64 w, {%10, %11}; " text "; mov.b64 {%0, %1}, w; }"
#define DONE " mov.b32 %3, 0"
#define INSTRUCTIONS(X)                                                                            \
    MODES(X, 1d, AT1) MODES(X, 2d, AT2) MODES(X, 3d, AT4) MODES(X, a1d, AT2) MODES(X, a2d, AT4)    \
    X(LOAD_BYTES, NARROW("suld.b.2d.v2.b8.clamp {h0, h1}, " AT2) DONE)                             \
    X(STORE_BYTES, NARROW("sust.b.2d.v2.b8.zero " AT2 ", {h0, h1}") DONE)                          \
    X(LOAD_SHORT, NARROW("suld.b.2d.cg.b16.zero {h0}, " AT2) DONE)                                 \
    X(STORE_SHORT, NARROW("sust.b.2d.wt.b16.clamp " AT2 ", {h0}") DONE)                            \
    X(LOAD_LONG, WIDE("suld.b.2d.b64.clamp {w}, " AT2) DONE)                                       \
    X(STORE_LONG, WIDE("sust.b.2d.b64.zero " AT2 ", {w}") DONE)                                    \
    X(LOAD_FOUR, "suld.b.2d.v4.b32.clamp " RESULT ", " AT2)                                        \
    X(STORE_FOUR, "sust.b.2d.v4.b32.clamp " AT2 ", " X4)                                           \
    X(FORMAT_ONE, "sust.p.2d.b32.clamp " AT2 ", " X1)                                              \
    X(FORMAT_FOUR, "sust.p.2d.v4.b32.zero " AT2 ", " X4)                                           \
    X(ADD, "sured.b.add.2d.u32.clamp " AT2 ", %10")                                                \
    X(MIN, "sured.b.min.2d.s32.zero " AT2 ", %10")                                                 \
    X(MAX, "sured.b.max.2d.u32.zero " AT2 ", %10")                                                 \
    X(AND, "sured.b.and.2d.b32.zero " AT2 ", %10")                                                 \
    X(ADD_LONG, WIDE("sured.b.add.2d.u64.zero " AT2 ", w") DONE)                                   \
    X(FORMAT_OR, "sured.p.or.2d.b32.zero " AT2 ", %10")                                            \
    X(FORMAT_MIN, "sured.p.min.2d.b32.clamp " AT2 ", %10")                                         \
    X(FORMAT_MAX_LONG, WIDE("sured.p.max.2d.b64.zero " AT2 ", w") DONE)                            \
    X(SIZE, "suq.width.b32 %0, [%4]; suq.height.b32 %1, [%4]; suq.depth.b32 %2, [%4]")
#include "texture_images.cuh"

struct Surface {
    Format format;
    cudaExtent extent;
    unsigned flags;
    cudaResourceDesc resource;
    u64 object;

    Surface(Format format, cudaExtent extent, unsigned flags = 0)
        : format(format), extent(extent), flags(flags),
          resource(randomArray(format, extent, flags | cudaArraySurfaceLoadStore)) {
        CHECK(cudaCreateSurfaceObject(&object, &resource));
    }

    // An access has so many bytes, and x counts units of so many.
    Operands operands(int bytes, int unit, int beyond) const {
        Operands a = {};
        u32 *c = a.c;
        int height = extent.height, depth = extent.depth;
        if (flags != 0) *c++ = between(0, depth - 1 + beyond);
        c[0] = between(-beyond, extent.width * format.bytes() / bytes - 1 + beyond) * bytes / unit;
        c[1] = height == 0 ? 0 : between(-beyond, height - 1 + beyond);
        c[2] = depth == 0 ? 0 : between(-beyond, depth - 1 + beyond);
        for (u32 &value : a.x) {
            u32 bits = randomBits();
            value = bits % 8 == 0 ? specialFloat() : bits % 2 ? bits : int(bits) >> between(8, 28);
        }
        return a;
    }

    void read(Instruction instruction, int bytes, int beyond = 2) const {
        std::vector<Operands> all(256);
        for (Operands &a : all) a = operands(bytes, 1, beyond);
        printf(" %08x", hashOfResults(instruction, object, all));
    }

    // Writes go one at a time, since they may meet.
    void write(Instruction instruction, int bytes, int unit = 1, int beyond = 1) const {
        for (int i = 0; i < 24; i++)
            hashOfResults(instruction, object, {operands(bytes, unit, beyond)});
        auto texels = transfer(resource.res.array.array, format, cudaMemcpyDeviceToHost);
        printf(" %08x", hashOf(texels.data(), texels.size()));
    }
};

static void geometry(const char *name, cudaExtent extent, unsigned flags, Instruction first) {
    for (Format format : {Format{"uchar", UNSIGNED, 8, 1}, Format{"float4", FLOAT, 32, 4}}) {
        Surface surface(format, extent, flags);
        printf("%s %s:", name, format.name);
        for (int mode = 0; mode < 3; mode++) {
            surface.read(Instruction(first + 2 * mode), 4, mode);
            surface.write(Instruction(first + 2 * mode + 1), 4, 1, mode);
        }
        surface.read(SIZE, 4);
        printf("\n");
    }
}

int main() {
    geometry("1d", {23, 0, 0}, 0, LOAD_1dtrap);
    geometry("2d", {10, 5, 0}, 0, LOAD_2dtrap);
    geometry("3d", {8, 3, 4}, 0, LOAD_3dtrap);
    geometry("a1d", {9, 0, 3}, cudaArrayLayered, LOAD_a1dtrap);
    geometry("a2d", {8, 4, 3}, cudaArrayLayered, LOAD_a2dtrap);
    geometry("cube", {5, 5, 6}, cudaArrayCubemap, LOAD_a2dtrap);
    geometry("acube", {4, 4, 12}, cudaArrayCubemap | cudaArrayLayered, LOAD_a2dtrap);

    Surface bytes({"", UNSIGNED, 8, 1}, {37, 4, 0});
    const int widths[] = {2, 2, 8, 16};
    printf("widths:");
    for (int i = 0; i < 4; i++) {
        bytes.read(Instruction(LOAD_BYTES + 2 * i), widths[i]);
        bytes.write(Instruction(STORE_BYTES + 2 * i), widths[i]);
    }
    printf("\n");

    for (Format format : {Format{"uchar4", UNSIGNED, 8, 4}, {"char2", SIGNED, 8, 2},
                          {"ushort", UNSIGNED, 16, 1}, {"short4", SIGNED, 16, 4},
                          {"half4", FLOAT, 16, 4}, {"float2", FLOAT, 32, 2}}) {
        Surface surface(format, {8, 4, 0});
        printf("formatted %s:", format.name);
        surface.write(FORMAT_ONE, format.bytes(), format.bytes());
        surface.write(FORMAT_FOUR, format.bytes(), format.bytes());
        printf("\n");
    }

    for (auto kind : {SIGNED, UNSIGNED}) {
        Surface words({"", kind, 32, 1}, {4, 3, 0}), pairs({"", kind, 32, 2}, {4, 3, 0});
        printf("reductions:");
        for (Instruction instruction : {ADD, MIN, MAX, AND}) words.write(instruction, 4);
        for (Instruction instruction : {FORMAT_OR, FORMAT_MIN}) words.write(instruction, 4, 4);
        pairs.write(ADD_LONG, 8);
        pairs.write(FORMAT_MAX_LONG, 8, 8);
        printf("\n");
    }
    return 0;
}
