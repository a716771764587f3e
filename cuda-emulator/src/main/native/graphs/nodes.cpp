// Making, reading and changing each kind of node.
#include "api/copies.h"
#include "api/launches.h"
#include "core/memory.h"
#include "core/report.h"
#include "graphs/executable.h"

namespace cudabeans {
namespace {

template <typename Kind> Kind &operationOf(cudaGraphNode_t node, cudaGraphNodeType type) {
    require(nodeOf(node).operation->type() == type);
    return static_cast<Kind &>(*nodeOf(node).operation);
}

void replace(cudaGraphNode_t node, OperationPointer operation) {
    operationOf<Operation>(node, operation->type());
    nodeOf(node).operation = std::move(operation);
}

void addNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *dependencies,
             size_t count, OperationPointer operation) {
    require(node != nullptr);
    *node = graphOf(graph)->add(std::move(operation), dependencies, count);
}

// These take the parameters of the specific functions and those of the general ones.
template <typename Wanted> OperationPointer kernelNode(const Wanted &wanted, const Operation *old) {
    if (wanted.extra != nullptr) {
        refuseFunction("a graph function with a kernel's arguments in \"extra\"");
    }
    bool cooperative = old != nullptr && old->type() == cudaGraphNodeTypeKernel &&
                       static_cast<const KernelLaunch *>(old)->cooperative;
    return std::make_shared<KernelLaunch>(
        wanted.func, Shape{wanted.gridDim, wanted.blockDim, wanted.sharedMemBytes},
        wanted.kernelParams, cooperative);
}

template <typename Wanted> OperationPointer fillNode(const Wanted &wanted) {
    return std::make_shared<Fill>(cudaMemsetParams{
        wanted.dst, wanted.pitch, wanted.value, wanted.elementSize, wanted.width, wanted.height});
}

template <typename Wanted> OperationPointer hostNode(const Wanted &wanted) {
    return std::make_shared<HostCall>(cudaHostNodeParams{wanted.fn, wanted.userData});
}

template <typename Wanted> OperationPointer allocatingNode(Wanted &wanted) {
    require(wanted.poolProps.allocType == cudaMemAllocationTypePinned &&
            wanted.poolProps.location.type == cudaMemLocationTypeDevice &&
            wanted.poolProps.location.id == 0);
    OperationPointer node = allocationNode(wanted.bytesize);
    wanted.dptr = reinterpret_cast<void *>(static_cast<MemoryOperation &>(*node).loan->address);
    return node;
}

OperationPointer copyNode(const cudaMemcpy3DParms &wanted) {
    return std::make_shared<Copy>(wanted);
}

OperationPointer childNode(cudaGraph_t child) {
    return std::make_shared<Nest>(*graphOf(child));
}

OperationPointer eventNode(cudaGraphNodeType type, cudaEvent_t event) {
    return std::make_shared<EventMarker>(type, event);
}

#if CUDART_VERSION >= 12030
OperationPointer conditionalNode(cudaConditionalNodeParams &wanted) {
    auto choice = Nest::Choice(wanted.type);
    require(unsigned(choice) <= Nest::SWITCH && wanted.size > 0);
    require(choice == Nest::SWITCH || wanted.size <= (choice == Nest::IF ? 2 : 1));
    auto nest = std::make_shared<Nest>(graphLoanAt(wanted.handle), choice, wanted.size);
    wanted.phGraph_out = nest->handles.data();
    return nest;
}
#endif

#if CUDART_VERSION >= 12020
OperationPointer anyNode(cudaGraphNodeParams *wanted, const Operation *old) {
    switch (int(given(wanted).type)) {
    case cudaGraphNodeTypeKernel:
        return kernelNode(wanted->kernel, old);
    case cudaGraphNodeTypeMemcpy:
        return copyNode(wanted->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return fillNode(wanted->memset);
    case cudaGraphNodeTypeHost:
        return hostNode(wanted->host);
    case cudaGraphNodeTypeGraph:
        return childNode(wanted->graph.graph);
    case cudaGraphNodeTypeEmpty:
        return std::make_shared<Marker>(wanted->type);
    case cudaGraphNodeTypeWaitEvent:
        return eventNode(wanted->type, wanted->eventWait.event);
    case cudaGraphNodeTypeEventRecord:
        return eventNode(wanted->type, wanted->eventRecord.event);
    case cudaGraphNodeTypeMemAlloc:
        return allocatingNode(wanted->alloc);
    case cudaGraphNodeTypeMemFree:
        return freeingNode(wanted->free.dptr);
#if CUDART_VERSION >= 12030
    case CONDITIONAL_NODE:
        return conditionalNode(wanted->conditional);
#endif
    default:
        refuseFunction(format("a graph function with a node of type %d", wanted->type).c_str());
    }
}
#endif

} // namespace
} // namespace cudabeans

using namespace cudabeans;

#define CB_PARAMETERS(...) __VA_ARGS__
#define CB_ADD(name, parameters, ...)                                                              \
    cudaError_t name(cudaGraphNode_t *node, cudaGraph_t graph,                                     \
                     const cudaGraphNode_t *dependencies, size_t count,                            \
                     CB_PARAMETERS parameters) {                                                   \
        [[maybe_unused]] const Operation *old = nullptr;                                           \
        return call([&] { addNode(node, graph, dependencies, count, __VA_ARGS__); });              \
    }

// Defines the functions that add a node, change it, and change it in an executable graph.
#define CB_NODE(kind, variant, setter, parameters, ...)                                            \
    CB_ADD(cudaGraphAdd##kind##Node##variant, parameters, __VA_ARGS__)                             \
    CB_SET(cudaGraph##kind##Node##setter##variant, parameters, __VA_ARGS__)                        \
    CB_SET_IN_EXECUTABLE(cudaGraphExec##kind##Node##setter##variant, parameters, __VA_ARGS__)

#define CB_SET(name, parameters, ...)                                                              \
    cudaError_t name(cudaGraphNode_t node, CB_PARAMETERS parameters) {                             \
        return call([&] {                                                                          \
            [[maybe_unused]] const Operation *old = nodeOf(node).operation.get();                  \
            replace(node, __VA_ARGS__);                                                            \
        });                                                                                        \
    }

#define CB_SET_IN_EXECUTABLE(name, parameters, ...)                                                \
    cudaError_t name(cudaGraphExec_t executable, cudaGraphNode_t node, CB_PARAMETERS parameters) { \
        return call([&] {                                                                          \
            [[maybe_unused]] const Operation *old = operationIn(executable, node).get();           \
            replaceIn(executable, node, __VA_ARGS__);                                              \
        });                                                                                        \
    }

CB_NODE(Kernel, , SetParams, (const cudaKernelNodeParams *wanted), kernelNode(given(wanted), old))
CB_NODE(Memset, , SetParams, (const cudaMemsetParams *wanted), fillNode(given(wanted)))
CB_NODE(Host, , SetParams, (const cudaHostNodeParams *wanted), hostNode(given(wanted)))
CB_NODE(Memcpy, , SetParams, (const cudaMemcpy3DParms *wanted), copyNode(given(wanted)))

CB_NODE(Memcpy, 1D, SetParams, (void *to, const void *from, size_t bytes, cudaMemcpyKind kind),
        copyNode(linearCopy(to, from, bytes, kind)))

CB_NODE(Memcpy, ToSymbol, SetParams,
        (const void *symbol, const void *from, size_t bytes, size_t offset, cudaMemcpyKind kind),
        copyNode(copyToSymbol(symbol, from, bytes, offset, kind)))

CB_NODE(Memcpy, FromSymbol, SetParams,
        (void *to, const void *symbol, size_t bytes, size_t offset, cudaMemcpyKind kind),
        copyNode(copyFromSymbol(to, symbol, bytes, offset, kind)))

CB_NODE(EventRecord, , SetEvent, (cudaEvent_t event),
        eventNode(cudaGraphNodeTypeEventRecord, event))
CB_NODE(EventWait, , SetEvent, (cudaEvent_t event), eventNode(cudaGraphNodeTypeWaitEvent, event))

CB_ADD(cudaGraphAddChildGraphNode, (cudaGraph_t child), childNode(child))
CB_SET_IN_EXECUTABLE(cudaGraphExecChildGraphNodeSetParams, (cudaGraph_t child), childNode(child))
CB_ADD(cudaGraphAddMemFreeNode, (void *pointer), freeingNode(pointer))
CB_ADD(cudaGraphAddMemAllocNode, (cudaMemAllocNodeParams * wanted), allocatingNode(given(wanted)))

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *dependencies, size_t count) {
    return call([&] {
        addNode(node, graph, dependencies, count, std::make_shared<Marker>(cudaGraphNodeTypeEmpty));
    });
}

#if CUDART_VERSION >= 12020
CB_SET(cudaGraphNodeSetParams, (cudaGraphNodeParams * wanted), anyNode(wanted, old))
CB_SET_IN_EXECUTABLE(cudaGraphExecNodeSetParams, (cudaGraphNodeParams * wanted),
                     anyNode(wanted, old))

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies,
                             CB_EDGE_DATA(const cudaGraphEdgeData *) size_t count,
                             cudaGraphNodeParams *wanted) {
    return call([&] { addNode(node, graph, dependencies, count, anyNode(wanted, nullptr)); });
}
#endif

#if CUDART_VERSION >= 12030
cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned initial, unsigned flags) {
    return call([&] {
        require(handle != nullptr && (flags & ~cudaGraphCondAssignDefault) == 0);
        LoanPointer value = newGraphLoan(sizeof initial);
        *reinterpret_cast<unsigned *>(backingOf(value->address)) = 0;
        graphOf(graph)->conditions.push_back({value, flags != 0, initial});
        *handle = value->address;
    });
}
#endif

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *result) {
    return call([&] {
        give(result, operationOf<KernelLaunch>(node, cudaGraphNodeTypeKernel).description());
    });
}

// Of the attributes, only cooperation changes what a launch does.
cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaKernelNodeAttrID which,
                                            const cudaKernelNodeAttrValue *value) {
    return call([&] {
        KernelLaunch &old = operationOf<KernelLaunch>(node, cudaGraphNodeTypeKernel);
        bool cooperative = asksForCooperation(which, given(value), old.cooperative);
        replace(node, std::make_shared<KernelLaunch>(old.function, old.shape,
                                                     old.description().kernelParams, cooperative));
    });
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t node, cudaMemcpy3DParms *result) {
    return call([&] { give(result, operationOf<Copy>(node, cudaGraphNodeTypeMemcpy).parameters); });
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t node, cudaMemsetParams *result) {
    return call([&] { give(result, operationOf<Fill>(node, cudaGraphNodeTypeMemset).parameters); });
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t node, cudaHostNodeParams *result) {
    return call(
        [&] { give(result, operationOf<HostCall>(node, cudaGraphNodeTypeHost).parameters); });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *graph) {
    return call([&] { give(graph, operationOf<Nest>(node, cudaGraphNodeTypeGraph).handles[0]); });
}

cudaError_t cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
    return call(
        [&] { give(event, operationOf<EventMarker>(node, cudaGraphNodeTypeEventRecord).handle); });
}

cudaError_t cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t node, cudaEvent_t *event) {
    return call(
        [&] { give(event, operationOf<EventMarker>(node, cudaGraphNodeTypeWaitEvent).handle); });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams *result) {
    return call([&] {
        const Loan &loan = *operationOf<MemoryOperation>(node, cudaGraphNodeTypeMemAlloc).loan;
        give(result, cudaMemAllocNodeParams{});
        result->poolProps.allocType = cudaMemAllocationTypePinned;
        result->poolProps.location.type = cudaMemLocationTypeDevice;
        result->bytesize = loan.bytes;
        result->dptr = reinterpret_cast<void *>(loan.address);
    });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer) {
    return call([&] {
        give(static_cast<u64 *>(pointer),
             operationOf<MemoryOperation>(node, cudaGraphNodeTypeMemFree).loan->address);
    });
}
