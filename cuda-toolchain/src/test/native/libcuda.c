// A stand-in for NVIDIA's driver library, with just the calls that the GPU probe makes.
//
// The file named by STAND_IN_DRIVER says how it behaves, so a test can change that at any time:
// "hang", "crash", "error CODE" or "version NUMBER". Otherwise it has two GPUs.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2 };
enum { MULTIPROCESSORS = 16, MAJOR = 75, MINOR = 76, NEWEST_ATTRIBUTE = 127 };

static int told(const char *behaviour, int *number) {
    const char *path = getenv("STAND_IN_DRIVER");
    FILE *file = path ? fopen(path, "r") : NULL;
    char word[16] = "";
    int value = 0;
    if (!file) {
        return 0;
    }
    const int matches = fscanf(file, "%15s %d", word, &value) >= 1 && !strcmp(word, behaviour);
    fclose(file);
    if (matches) {
        *number = value;
    }
    return matches;
}

int cuDriverGetVersion(int *version) {
    *version = 13000;
    told("version", version);
    return SUCCESS;
}

int cuInit(unsigned flags) {
    int status = (int)flags;
    while (told("hang", &status)) {
        pause();
    }
    if (told("crash", &status)) {
        raise(SIGSEGV);
    }
    told("error", &status);
    return status;
}

int cuDeviceGetCount(int *count) {
    *count = 2;
    return SUCCESS;
}

int cuDeviceGet(int *device, int ordinal) {
    *device = ordinal;
    return SUCCESS;
}

int cuDeviceGetName(char *name, int length, int device) {
    snprintf(name, (size_t)length, "%s", device ? "<html>Future Card" : "Stand-in Ampere");
    return SUCCESS;
}

int cuDeviceTotalMem_v2(size_t *bytes, int device) {
    *bytes = (size_t)(device + 1) << 33;
    return SUCCESS;
}

int cuDeviceGetUuid(char *uuid, int device) {
    memset(uuid, 0xaa + 0x11 * device, 16);
    return SUCCESS;
}

// An attribute that is not named here has its own number as its value.
int cuDeviceGetAttribute(int *value, int attribute, int device) {
    switch (attribute) {
    case MULTIPROCESSORS:
        *value = 10;
        break;
    case MAJOR:
        *value = device ? 42 : 8;
        break;
    case MINOR:
        *value = device ? 0 : 6;
        break;
    default:
        *value = attribute;
    }
    return attribute > NEWEST_ATTRIBUTE ? INVALID_VALUE : SUCCESS;
}

int cuCtxCreate_v2(void **context, unsigned flags, int device) {
    *context = (void *)(size_t)(flags + 1);
    return device ? OUT_OF_MEMORY : SUCCESS;
}

int cuMemGetInfo_v2(size_t *available, size_t *total) {
    *available = (size_t)1 << 32;
    *total = (size_t)1 << 33;
    return SUCCESS;
}

int cuCtxDestroy_v2(void *context) {
    return context ? SUCCESS : INVALID_VALUE;
}
