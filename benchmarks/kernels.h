// The kernels, in the common part of CUDA and OpenCL C. Each has a size, two inputs and an output.

#ifdef __OPENCL_VERSION__
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define KERNEL(name, A, B, Out)                                                                    \
    __kernel void name(int n, __global const A *a, __global const B *b, __global Out *out)
#define SHARED __local
#define THREAD(axis) ((int)get_local_id(AXIS_##axis))
#define BLOCK(axis) ((int)get_group_id(AXIS_##axis))
#define THREADS(axis) ((int)get_local_size(AXIS_##axis))
#define BLOCKS(axis) ((int)get_num_groups(AXIS_##axis))
#define AXIS_x 0
#define AXIS_y 1
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define atomicAdd atomic_add
#define make_float4(x, y, z, w) (float4)(x, y, z, w)
#else
#define KERNEL(name, A, B, Out) __global__ void name(int n, const A *a, const B *b, Out *out)
#define SHARED __shared__
#define THREAD(axis) ((int)threadIdx.axis)
#define BLOCK(axis) ((int)blockIdx.axis)
#define THREADS(axis) ((int)blockDim.axis)
#define BLOCKS(axis) ((int)gridDim.axis)
#endif
#define INDEX(axis) (BLOCK(axis) * THREADS(axis) + THREAD(axis))

KERNEL(saxpy, float, float, float) {
    int i = INDEX(x);
    if (i < n) {
        out[i] += 2.5f * a[i];
    }
}

KERNEL(stencil, float, float, float) {
    int x = INDEX(x), y = INDEX(y), i = y * n + x;
    if (x > 0 && x < n - 1 && y > 0 && y < n - 1) {
        out[i] = 0.2f * (a[i] + a[i - 1] + a[i + 1] + a[i - n] + a[i + n]);
    }
}

KERNEL(matmul_naive, float, float, float) {
    int column = INDEX(x), row = INDEX(y);
    if (row < n && column < n) {
        float sum = 0;
        for (int k = 0; k < n; k++) {
            sum += a[row * n + k] * b[k * n + column];
        }
        out[row * n + column] = sum;
    }
}

KERNEL(matmul_tiled, float, float, float) {
    SHARED float left[16][16], right[16][16];
    int x = THREAD(x), y = THREAD(y), column = INDEX(x), row = INDEX(y);
    float sum = 0;
    for (int base = 0; base < n; base += 16) {
        left[y][x] = a[row * n + base + x];
        right[y][x] = b[(base + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += left[y][k] * right[k][x];
        }
        __syncthreads();
    }
    out[row * n + column] = sum;
}

KERNEL(reduce, float, float, float) {
    SHARED float partial[256];
    int t = THREAD(x);
    partial[t] = INDEX(x) < n ? a[INDEX(x)] : 0;
    __syncthreads();
    for (int stride = THREADS(x) / 2; stride > 0; stride >>= 1) {
        if (t < stride) {
            partial[t] += partial[t + stride];
        }
        __syncthreads();
    }
    if (t == 0) {
        out[BLOCK(x)] = partial[0];
    }
}

KERNEL(scan, int, int, int) {
    SHARED int prefix[256];
    int t = THREAD(x), i = INDEX(x);
    prefix[t] = i < n ? a[i] : 0;
    __syncthreads();
    for (int offset = 1; offset < 256; offset <<= 1) {
        int left = t >= offset ? prefix[t - offset] : 0;
        __syncthreads();
        prefix[t] += left;
        __syncthreads();
    }
    if (i < n) {
        out[i] = prefix[t];
    }
}

KERNEL(histogram, unsigned char, int, int) {
    SHARED int bins[256];
    bins[THREAD(x)] = 0;
    __syncthreads();
    for (int i = INDEX(x); i < n; i += BLOCKS(x) * THREADS(x)) {
        atomicAdd(&bins[a[i]], 1);
    }
    __syncthreads();
    atomicAdd(&out[THREAD(x)], bins[THREAD(x)]);
}

KERNEL(mandelbrot, int, int, int) {
    int x = INDEX(x), y = INDEX(y), count = 0;
    if (x < n && y < n) {
        float cr = -2 + x * (3.0f / n), ci = -1.5f + y * (3.0f / n), zr = 0, zi = 0;
        for (; count < 256 && zr * zr + zi * zi <= 4; count++) {
            float next = zr * zr - zi * zi + cr;
            zi = 2 * zr * zi + ci;
            zr = next;
        }
        out[y * n + x] = count;
    }
}

KERNEL(nbody, float4, float4, float4) {
    SHARED float4 tile[256];
    float4 me = a[INDEX(x)];
    float x = 0, y = 0, z = 0;
    for (int base = 0; base < n; base += 256) {
        tile[THREAD(x)] = a[base + THREAD(x)];
        __syncthreads();
        for (int j = 0; j < 256; j++) {
            float4 other = tile[j];
            float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
            float inverse = rsqrt(dx * dx + dy * dy + dz * dz + 0.01f);
            float pull = other.w * inverse * inverse * inverse;
            x += dx * pull;
            y += dy * pull;
            z += dz * pull;
        }
        __syncthreads();
    }
    out[INDEX(x)] = make_float4(x, y, z, 0);
}

KERNEL(newton_doubles, double, double, double) {
    int i = INDEX(x);
    if (i < n) {
        double cube = a[i] + 0.1, root = 1;
        for (int step = 0; step < 40 && fabs(root * root * root - cube) > 1e-14; step++) {
            root -= (root * root * root - cube) / (3 * root * root);
        }
        out[i] = root * sqrt(b[i]);
    }
}

KERNEL(blur_bytes, unsigned char, int, unsigned char) {
    int x = INDEX(x), y = INDEX(y), sum = 0;
    if (x < n && y < n) {
        for (int dy = -1; dy <= 1; dy++) {
            for (int dx = -1; dx <= 1; dx++) {
                sum += a[min(max(y + dy, 0), n - 1) * n + min(max(x + dx, 0), n - 1)];
            }
        }
        out[y * n + x] = sum / 9;
    }
}

KERNEL(gray_bytes, unsigned char, int, unsigned char) {
    int i = INDEX(x);
    if (i < n) {
        out[i] = 0.299f * a[3 * i] + 0.587f * a[3 * i + 1] + 0.114f * a[3 * i + 2];
    }
}

KERNEL(sparse_gather, int, float, float) {
    int row = INDEX(x);
    if (row < n) {
        float sum = 0;
        for (int k = row * 16, end = k + 1 + a[k] % 16; k < end; k++) {
            sum += b[k] * b[a[k]];
        }
        out[row] = sum;
    }
}

KERNEL(binary_search, int, int, int) {
    int i = INDEX(x), low = 0, high = n;
    if (i < n) {
        for (int sought = a[i] * 16; low < high;) {
            int middle = (low + high) / 2;
            if (middle + b[middle] % 2 < sought) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        out[i] = low;
    }
}

KERNEL(libm_floats, float, float, float) {
    int i = INDEX(x);
    if (i < n) {
        out[i] = exp(-a[i]) * sin(20 * b[i]) + log(1 + a[i]) + pow(b[i], 1.7f) + tanh(a[i]);
    }
}

KERNEL(libm_doubles, double, double, double) {
    int i = INDEX(x);
    if (i < n) {
        out[i] = exp(-a[i]) * cos(20 * b[i]) + log(1 + a[i]) + atan2(a[i], b[i]);
    }
}

KERNEL(ragged_transpose, float, float, float) {
    int x = INDEX(x), y = INDEX(y);
    if (x < n && y < n) {
        out[x * n + y] = a[y * n + x];
    }
}

KERNEL(ragged_rows, float, float, float) {
    int i = INDEX(x), row = i / n, column = i % n;
    if (row < n) {
        out[i] = column == 0 || column == n - 1 ? 0 : (a[i - 1] + a[i + 1]) * b[row];
    }
}

KERNEL(hash_longs, int, int, int) {
    unsigned long state = INDEX(x);
    int inside = 0;
    for (int round = 0; round < n; round++) {
        state = (state ^ state >> 31) * 0x9e3779b97f4a7c15ul + 1;
        float x = (state >> 40) * 0x1p-24f, y = (state >> 8 & 0xffffff) * 0x1p-24f;
        inside += x * x + y * y < 1;
    }
    out[INDEX(x)] = inside;
}

KERNEL(bitonic_sort, int, int, int) {
    SHARED int keys[256];
    int t = THREAD(x);
    keys[t] = a[INDEX(x)];
    __syncthreads();
    for (int run = 2; run <= 256; run *= 2) {
        for (int gap = run / 2; gap > 0; gap /= 2) {
            int other = t ^ gap, mine = keys[t];
            if (other > t && (mine > keys[other]) == ((t & run) == 0)) {
                keys[t] = keys[other];
                keys[other] = mine;
            }
            __syncthreads();
        }
    }
    out[INDEX(x)] = keys[t];
}
