// Prints what DriverQuery does, on a host without Java. Each line of its input is the name and the
// number of an attribute. It needs neither CUDA's headers nor, to be built, a driver.
#include <cstdio>
#include <dlfcn.h>

namespace {

constexpr int MAX_ATTRIBUTES = 512, NOT_FOUND = 500;

void *driver;
char attributes[MAX_ATTRIBUTES][128];

template <typename... Arguments> int call(const char *name, Arguments... arguments) {
    auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(driver, name));
    return function == nullptr ? NOT_FOUND : function(arguments...);
}

bool succeeded(int status) {
    if (status != 0) {
        const char *name = "an unknown error";
        call("cuGetErrorName", status, &name);
        printf("status=%d\nstatusName=%s\n", status, name);
    }
    return status == 0;
}

// Some numbers have an outdated second name.
void readAttributes() {
    char name[128];
    for (unsigned number; scanf("%127s %u", name, &number) == 2;) {
        if (number < MAX_ATTRIBUTES && attributes[number][0] == 0) {
            snprintf(attributes[number], sizeof name, "%s", name);
        }
    }
}

void describe(int ordinal) {
    int device;
    char name[256];
    size_t memory;
    unsigned char uuid[16];
    if (!succeeded(call("cuDeviceGet", &device, ordinal)) ||
        !succeeded(call("cuDeviceGetName", name, int(sizeof name), device)) ||
        !succeeded(call("cuDeviceTotalMem_v2", &memory, device)) ||
        !succeeded(call("cuDeviceGetUuid", uuid, device))) {
        return;
    }
    printf("%d.name=%s\n%d.memory=%zu\n%d.uuid=GPU", ordinal, name, ordinal, memory, ordinal);
    for (int i = 0; i < 16; i++) {
        printf(i == 0 || (i >= 4 && i <= 10 && i % 2 == 0) ? "-%02x" : "%02x", uuid[i]);
    }
    putchar('\n');
    for (int number = 0, value; number < MAX_ATTRIBUTES; number++) {
        if (attributes[number][0] != 0 &&
            call("cuDeviceGetAttribute", &value, number, device) == 0) {
            printf("%d.attribute.%s=%d\n", ordinal, attributes[number], value);
        }
    }
}

} // namespace

int main() {
    readAttributes();
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    int version = 0, count = 0;
    if (driver == nullptr) {
        printf("unlinked=%s\n", dlerror());
    } else if (succeeded(call("cuDriverGetVersion", &version)) && succeeded(call("cuInit", 0u)) &&
               succeeded(call("cuDeviceGetCount", &count))) {
        printf("driver=%d\ncount=%d\n", version, count);
        for (int ordinal = 0; ordinal < count; ordinal++) {
            describe(ordinal);
        }
    }
    puts("done=true");
}
