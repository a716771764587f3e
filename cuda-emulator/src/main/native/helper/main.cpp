// A program that compiles a kernel for the warp executor, and outlives the one that asked for it.

extern "C" int cudabeansCompileForWarps(const char *kernel, const char *variant);

int main(int count, char **arguments) {
    return count == 3 ? cudabeansCompileForWarps(arguments[1], arguments[2]) : 2;
}
