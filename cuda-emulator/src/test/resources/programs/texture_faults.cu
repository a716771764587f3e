// Makes the mistake with textures or surfaces that its argument names.
#include <cstdio>
#include <cstring>

__global__ void sample(cudaTextureObject_t texture, float *out) {
    *out = tex2D<float>(texture, 1, 1);
}

__global__ void slanted(cudaTextureObject_t texture, float *out) {
    *out = tex2DGrad<float>(texture, 1, 1, {4, 0}, {0, 1});
}

__global__ void compare(cudaTextureObject_t texture, float *out) {
    asm("tex.1d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5}], %5;"
        : "=f"(out[0]), "=f"(out[1]), "=f"(out[2]), "=f"(out[3])
        : "l"(texture), "f"(0.5f));
}

__global__ void store(cudaSurfaceObject_t surface, int x) {
    surf2Dwrite(1.0f, surface, x, 0);
}

int main(int, char **arguments) {
    auto is = [&](const char *mistake) { return strcmp(arguments[1], mistake) == 0; };
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    if (is("compressed")) format = {8, 8, 8, 8, cudaChannelFormatKindUnsignedBlockCompressed1};
    cudaResourceDesc resource = {};
    cudaMallocArray(&resource.res.array.array, &format, 4, 4,
                    is("sparse") ? cudaArraySparse : cudaArraySurfaceLoadStore);
    cudaTextureDesc sampling = {};
    sampling.maxAnisotropy = 4;
    unsigned long long texture, surface, successor;
    cudaCreateTextureObject(&texture, &resource, &sampling, nullptr);
    cudaCreateSurfaceObject(&surface, &resource);

    if (is("destroyed") || is("replaced")) cudaDestroyTextureObject(texture);
    if (is("replaced")) cudaCreateTextureObject(&successor, &resource, &sampling, nullptr);
    if (is("freed")) cudaFreeArray(resource.res.array.array);
    if (is("reset")) cudaDeviceReset();
    float *out;
    cudaMalloc(&out, 16);
    if (is("null")) texture = 0;
    if (is("wild")) texture = 0x123456789abcdef;
    if (is("pointer")) texture = reinterpret_cast<size_t>(out);
    if (is("surface")) texture = surface;

    if (is("outside")) store<<<1, 1>>>(surface, 16);
    else if (is("misaligned")) store<<<1, 1>>>(surface, 1);
    else if (is("texture")) store<<<1, 1>>>(texture, 0);
    else if (is("anisotropy")) slanted<<<1, 1>>>(texture, out);
    else if (is("depth")) compare<<<1, 1>>>(texture, out);
    else sample<<<1, 1>>>(texture, out);
    printf("%d\n", cudaDeviceSynchronize());
    return 0;
}
