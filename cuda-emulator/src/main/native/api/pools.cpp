#include "api/pools.h"

#include "checks/checks.h"
#include "core/memory.h"
#include "graphs/capture.h"

#include <cstring>

namespace cudabeans {

// A pool only keeps the books. It reserves in steps, as a GPU's does.
struct Pool {
    static constexpr u64 STEP = 32 << 20;

    void trimTo(u64 keep) {
        u64 kept = std::max(used, std::min(keep, reserved));
        reserved = (kept + STEP - 1) / STEP * STEP;
        usedHigh = std::max(usedHigh, used);
        reservedHigh = std::max(reservedHigh, reserved);
    }

    u64 used = 0, usedHigh = 0, reserved = 0, reservedHigh = 0, threshold = 0;
    int reuse[3] = {1, 1, 1};
};

namespace {

struct Pools {
    Handles<cudaMemPool_t, Pool, cudaErrorInvalidValue> made;
    cudaMemPool_t standard = made.add(std::make_shared<Pool>());
    cudaMemPool_t current = standard;
    std::shared_ptr<Pool> ofGraphs = std::make_shared<Pool>();
    std::map<u64, LoanPointer> out;
    std::map<u64, std::weak_ptr<Loan>> inGraphs;
};

Pools &pools() {
    static Pools *only = new Pools;
    return *only;
}

void setOwed(u64 address, bool owed) {
    if (checking) {
        noteOwed(address, owed);
    }
}

// Frees memory of cudaMalloc when the stream gets there.
class Release : public Work {
public:
    explicit Release(u64 address) : address(address) {}

    void run() override {
        releaseAt(address);
    }

private:
    u64 address;
};

void allocateInStream(void **result, size_t bytes, cudaMemPool_t pool, cudaStream_t handle) {
    give(result, nullptr);
    Stream &stream = streamOf(handle);
    if (bytes == 0) {
        return;
    }
    LoanPointer loan;
    if (isCapturing(stream)) {
        OperationPointer node = allocationNode(bytes);
        captureOperation(stream, node);
        loan = static_cast<MemoryOperation &>(*node).loan;
    } else {
        refuseUnsafeCallInCapture();
        // The host may be far ahead of the frees that it has asked for.
        if (bytes > freeDeviceBytes()) {
            waitForDevice();
        }
        loan = std::make_shared<Loan>(bytes, pools().made.share(pool));
        handOut(loan);
    }
    *result = reinterpret_cast<void *>(loan->address);
}

u64 &figureOf(Pool &pool, cudaMemPoolAttr which) {
    require(which >= cudaMemPoolAttrReleaseThreshold && which <= cudaMemPoolAttrUsedMemHigh);
    u64 *figures[] = {&pool.threshold, &pool.reserved, &pool.reservedHigh, &pool.used,
                      &pool.usedHigh};
    return *figures[which - cudaMemPoolAttrReleaseThreshold];
}

bool isReusePolicy(cudaMemPoolAttr which) {
    return which >= cudaMemPoolReuseFollowEventDependencies &&
           which <= cudaMemPoolReuseAllowInternalDependencies;
}

void setFigure(Pool &pool, cudaMemPoolAttr which, const void *value) {
    u64 figure = given(static_cast<const u64 *>(value));
    bool highMark = which == cudaMemPoolAttrReservedMemHigh || which == cudaMemPoolAttrUsedMemHigh;
    require(which == cudaMemPoolAttrReleaseThreshold || (highMark && figure == 0));
    figureOf(pool, which) = figure;
    pool.trimTo(pool.reserved);
}

// For graphs a GPU counts whole steps as used.
cudaMemPoolAttr asPoolAttribute(cudaGraphMemAttributeType which) {
    require(unsigned(which) <= cudaGraphMemAttrReservedMemHigh);
    return which == cudaGraphMemAttrUsedMemCurrent || which == cudaGraphMemAttrReservedMemCurrent
               ? cudaMemPoolAttrReservedMemCurrent
               : cudaMemPoolAttrReservedMemHigh;
}

} // namespace

Loan::Loan(size_t bytes, std::shared_ptr<Pool> pool)
    : pool(std::move(pool)), bytes(bytes),
      address(allocate(bytes, MemoryKind::DEVICE, Owner::STREAM)) {
    require(address != 0, cudaErrorMemoryAllocation);
    setOwed(address, false);
}

Loan::~Loan() {
    releaseAt(address);
}

LoanPointer newGraphLoan(size_t bytes) {
    require(bytes > 0);
    auto loan = std::make_shared<Loan>(bytes, pools().ofGraphs);
    pools().inGraphs[loan->address] = loan;
    return loan;
}

LoanPointer graphLoanAt(u64 address) {
    auto found = pools().inGraphs.find(address);
    require(found != pools().inGraphs.end() && !found->second.expired());
    return found->second.lock();
}

OperationPointer allocationNode(size_t bytes) {
    return std::make_shared<MemoryOperation>(cudaGraphNodeTypeMemAlloc, newGraphLoan(bytes));
}

OperationPointer freeingNode(void *pointer) {
    return std::make_shared<MemoryOperation>(cudaGraphNodeTypeMemFree,
                                             graphLoanAt(addressOf(pointer)));
}

void handOut(const LoanPointer &loan) {
    if (pools().out.emplace(loan->address, loan).second) {
        setOwed(loan->address, true);
        loan->pool->used += loan->bytes;
        loan->pool->trimTo(loan->pool->reserved);
    }
}

LoanPointer takeBack(u64 address) {
    auto entry = pools().out.extract(address);
    if (entry.empty()) {
        return nullptr;
    }
    setOwed(address, false);
    entry.mapped()->pool->used -= entry.mapped()->bytes;
    return entry.mapped();
}

bool isOut(u64 address) {
    return pools().out.count(address) != 0;
}

void trimPoolsToThresholds() {
    pools().made.forEach([](Pool &pool) { pool.trimTo(pool.threshold); });
}

void destroyPools() {
    while (!pools().out.empty()) {
        takeBack(pools().out.begin()->first);
    }
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaMallocFromPoolAsync(void **result, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
    return call([&] { allocateInStream(result, bytes, pool, stream); });
}

cudaError_t cudaMallocAsync(void **result, size_t bytes, cudaStream_t stream) {
    return call([&] { allocateInStream(result, bytes, pools().current, stream); });
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t handle) {
    return call([&] {
        Stream &stream = streamOf(handle);
        if (pointer == nullptr) {
            return;
        }
        if (isCapturing(stream)) {
            captureOperation(stream, freeingNode(pointer));
        } else if (LoanPointer loan = takeBack(addressOf(pointer))) {
            append(stream, std::make_shared<MemoryOperation>(cudaGraphNodeTypeMemFree, loan));
        } else {
            require(handOver(addressOf(pointer), Owner::HOST, Owner::STREAM));
            setOwed(addressOf(pointer), false);
            append(stream, std::make_shared<Release>(addressOf(pointer)));
        }
    });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    return call([&] {
        requireDevice(device);
        give(pool, pools().standard);
    });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    return call([&] {
        requireDevice(device);
        give(pool, pools().current);
    });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
    return call([&] {
        requireDevice(device);
        require(pools().made.has(pool));
        pools().current = pool;
    });
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties) {
    return call([&] {
        require(pool != nullptr && given(properties).allocType == cudaMemAllocationTypePinned);
        require(properties->location.type == cudaMemLocationTypeDevice &&
                    properties->handleTypes == cudaMemHandleTypeNone,
                cudaErrorNotSupported);
        require(properties->location.id == 0);
        *pool = pools().made.add(std::make_shared<Pool>());
    });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    return call([&] {
        require(pool != pools().standard);
        pools().made.remove(pool);
        pools().current = pools().current == pool ? pools().standard : pools().current;
    });
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytes) {
    return call([&] { pools().made[pool].trimTo(bytes); });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, cudaMemPoolAttr which, void *value) {
    return call([&] {
        Pool &pool = pools().made[handle];
        if (isReusePolicy(which)) {
            pool.reuse[which - 1] = given(static_cast<int *>(value));
        } else {
            setFigure(pool, which, value);
        }
    });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, cudaMemPoolAttr which, void *value) {
    return call([&] {
        Pool &pool = pools().made[handle];
        if (isReusePolicy(which)) {
            give(static_cast<int *>(value), pool.reuse[which - 1]);
        } else {
            give(static_cast<u64 *>(value), figureOf(pool, which));
        }
    });
}

// The one device always has access to its own pools.
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc *wanted,
                                 size_t count) {
    return call([&] {
        require(pools().made.has(pool));
        for (size_t i = 0; i < count; i++) {
            requireDevice(given(wanted).location.id | wanted[i].location.id);
            require(wanted[i].flags == cudaMemAccessFlagsProtReadWrite, cudaErrorInvalidDevice);
        }
    });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 cudaMemLocation *location) {
    return call([&] {
        require(pools().made.has(pool));
        requireDevice(given(location).id);
        give(flags, cudaMemAccessFlagsProtReadWrite);
    });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType which,
                                           void *value) {
    return call([&] {
        requireDevice(device);
        give(static_cast<u64 *>(value), figureOf(*pools().ofGraphs, asPoolAttribute(which)));
    });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType which,
                                           void *value) {
    return call([&] {
        requireDevice(device);
        setFigure(*pools().ofGraphs, asPoolAttribute(which), value);
    });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
    return call([&] {
        requireDevice(device);
        pools().ofGraphs->trimTo(0);
    });
}
