#include "core/module.h"

#include "checks/checks.h"
#include "core/cache.h"
#include "core/memory.h"
#include "core/report.h"
#include "core/wire.h"

#include <cstring>

namespace cudabeans {
namespace {

// Part of the names of the private kernels of libcudadevrt.
constexpr const char *DEVICE_RUNTIME_MARK = "_cuda_device_runtime_";

// The cache has checked the image's checksum.
class ImageReader : public WireReader {
public:
    explicit ImageReader(std::string image) : image(std::move(image)) {}

private:
    void read(char *into, size_t bytes) override {
        position += image.copy(into, bytes, position);
    }

    std::string image;
    size_t position = 0;
};

} // namespace

Module::Module(const void *fatBinary) : units(unitsOf(fatBinary)) {}

u32 Module::architecture() const {
    u32 highest = 0;
    for (const Unit &unit : units) {
        highest = std::max(highest, unit.architecture);
    }
    return highest;
}

void Module::announce(const std::string &name) {
    linksDeviceRuntime |= name.find(DEVICE_RUNTIME_MARK) != std::string::npos;
}

// The toolkit's device runtime never has PTX that we can run, and the emulator has its own.
// Any other unit without it could override a weak definition, so it cannot be left out.
const Ptx &Module::ptx() {
    if (readPtx.digest.empty()) {
        std::vector<const char *> problems;
        std::string texts;
        for (const Unit &unit : units) {
            if (unit.problem != nullptr) {
                problems.push_back(unit.problem);
            } else {
                texts += encoded(std::string(unit.ptx));
            }
        }
        if (problems.size() > (linksDeviceRuntime && units.size() > 1 ? 1 : 0)) {
            giveUp(format("%s %s",
                          units.size() > 1 ? "the device code of one of the program's files"
                                           : "the program's device code",
                          problems.front()));
        }
        readPtx.units = encoded(units.size() - problems.size()) + texts;
        readPtx.digest = digest(readPtx.units);
    }
    return readPtx;
}

const cb_kernel *Module::kernel(const std::string &name) {
    return loadKernel(ptx(), name);
}

const cb_kernel *Module::kernelForDebugger(const std::string &name) {
    bool isOwn = name.find(DEVICE_RUNTIME_MARK) == std::string::npos;
    return isOwn && architecture() != 0 ? loadForDebugger(ptx(), name) : nullptr;
}

const u64 *Module::variables() {
    if (!loaded) {
        load(true);
        loaded = true;
    }
    return addresses.data();
}

u64 Module::addressOf(const std::string &variable) {
    variables();
    return addressesByName[variable];
}

void Module::bindManaged(const std::string &variable, void **hostPointer) {
    managed.emplace(variable, hostPointer);
}

std::string Module::kernelAt(u64 address) {
    variables();
    return kernelsByAddress[address];
}

void Module::reset() {
    if (loaded) {
        load(false);
    }
}

void Module::load(bool allocating) {
    ImageReader image(variableImageOf(ptx()));
    addresses.resize(image.number());
    for (u64 &address : addresses) {
        std::string name = image.text();
        u64 bytes = image.number();
        u64 alignment = image.number();
        MemoryKind kind = image.number() ? MemoryKind::MANAGED : MemoryKind::DEVICE;
        if (allocating) {
            address = addressesByName[name] =
                allocate(bytes == 0 ? 1 : bytes, kind, Owner::MODULE, alignment);
        }
        if (address == 0) {
            giveUp("there is not enough device memory for the variable " + readableName(name));
        }
        memset(backingOf(address), 0, bytes);
        if (checking) {
            noteInitialized(address, "the variable " + readableVariable(name));
        }
    }
    for (u64 address : addresses) {
        std::string first = image.text();
        first.copy(backingOf(address), first.size());
        for (u64 relocations = image.number(); relocations > 0; relocations--) {
            u64 offset = image.number();
            u64 bytes = image.number();
            u64 target = image.number();
            u64 value = (target < addresses.size() ? addresses[target] : 0) + image.number();
            value >>= image.number();
            memcpy(backingOf(address + offset), &value, bytes);
        }
    }
    for (u64 kernels = image.number(); kernels > 0; kernels--) {
        u64 address = image.number();
        kernelsByAddress[address] = image.text();
    }
    for (const auto &[name, hostPointer] : managed) {
        *hostPointer = reinterpret_cast<void *>(addressesByName[name]);
    }
}

} // namespace cudabeans
