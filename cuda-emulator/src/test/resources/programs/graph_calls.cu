// Graphs that are built, changed and captured, and the mistakes that a GPU refuses.
#include "show.cuh"

#if CUDART_VERSION >= 13000
#define NO_EDGE_DATA nullptr,
#else
#define NO_EDGE_DATA
#endif

__device__ int symbol;

__global__ void append(int *digits, int digit) {
    *digits = *digits * 10 + digit;
}

__global__ void countDown(cudaGraphConditionalHandle condition, int *left, int *digits) {
    *digits = *digits * 10 + *left;
    cudaGraphSetConditional(condition, --*left > 0);
}

int *digits;
cudaStream_t stream, side;
cudaEvent_t fork, join;

void launchAndShow(const char *what, cudaGraphExec_t executable) {
    *digits = 0;
    MUST(cudaGraphLaunch(executable, stream));
    MUST(cudaStreamSynchronize(stream));
    printf("%s: %d\n", what, *digits);
}

cudaGraphExec_t instantiate(cudaGraph_t graph, unsigned long long flags = 0) {
    cudaGraphExec_t executable = nullptr;
    MUST(cudaGraphInstantiate(&executable, graph, flags));
    return executable;
}

cudaKernelNodeParams appending(int digit) {
    static int value;
    static void *arguments[] = {&digits, &value};
    value = digit;
    return {(void *)append, 1, 1, 0, arguments, nullptr};
}

cudaGraphNode_t addAppend(cudaGraph_t graph, int digit, cudaGraphNode_t after = nullptr) {
    cudaGraphNode_t node;
    cudaKernelNodeParams parameters = appending(digit);
    MUST(cudaGraphAddKernelNode(&node, graph, &after, after != nullptr, &parameters));
    return node;
}

cudaGraph_t newGraph() {
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    return graph;
}

void edgesAndUpdates() {
    cudaGraph_t graph = newGraph(), clone;
    cudaGraphNode_t last = addAppend(graph, 3), first = addAppend(graph, 1);
    cudaGraphNode_t middle = addAppend(graph, 2, first), twin;
    SHOW(cudaGraphAddDependencies(graph, &middle, &last, NO_EDGE_DATA 1));
    SHOW(cudaGraphAddDependencies(graph, &middle, &last, NO_EDGE_DATA 1));
    size_t roots, edges, dependents;
    cudaGraphGetRootNodes(graph, nullptr, &roots);
    cudaGraphGetEdges(graph, nullptr, nullptr, NO_EDGE_DATA & edges);
    cudaGraphNodeGetDependentNodes(first, nullptr, NO_EDGE_DATA & dependents);
    printf("roots %zu, edges %zu, dependents %zu\n", roots, edges, dependents);

    cudaGraphExec_t executable = instantiate(graph), refused;
    cudaKernelNodeParams seven = appending(7), read;
    cudaGraphKernelNodeSetParams(middle, &seven);
    cudaGraphKernelNodeGetParams(middle, &read);
    printf("argument %d\n", *(int *)read.kernelParams[1]);
    launchAndShow("as instantiated", executable);
    cudaGraphExecKernelNodeSetParams(executable, first, &seven);
    cudaGraphNodeSetEnabled(executable, last, 0);
    launchAndShow("changed and disabled", executable);

    cudaGraphClone(&clone, graph);
    cudaGraphExecUpdateResultInfo outcome;
    SHOW(cudaGraphExecUpdate(executable, clone, &outcome));
    launchAndShow("updated", executable);
    cudaGraphNodeFindInClone(&twin, last, clone);
    cudaGraphDestroyNode(twin);
    SHOW(cudaGraphExecUpdate(executable, clone, &outcome));
    printf("why %d\n", outcome.result);

    cudaGraph_t outer = newGraph();
    cudaGraphNode_t start = addAppend(outer, 9), child;
    cudaGraphAddChildGraphNode(&child, outer, &start, 1, clone);
    addAppend(outer, 8, child);
    cudaGraphDestroy(clone);
    executable = instantiate(outer);
    cudaGraphDestroy(outer);
    launchAndShow("with a child", executable);

    SHOW(cudaGraphAddDependencies(graph, &last, &first, NO_EDGE_DATA 1));
    SHOW(cudaGraphInstantiate(&refused, graph, 0));
    cudaMemsetParams fill;
    SHOW(cudaGraphMemsetNodeGetParams(first, &fill));
}

void otherNodes() {
    cudaGraph_t graph = newGraph();
    cudaGraphNode_t nodes[6];
    short *pairs;
    cudaMalloc(&pairs, 64);
    cudaEvent_t inside;
    cudaEventCreate(&inside);
    cudaMemsetParams fill = {pairs, 0, 0x0102, 2, 7, 1};
    MUST(cudaGraphAddMemsetNode(nodes, graph, nullptr, 0, &fill));
    MUST(cudaGraphAddMemcpyNodeToSymbol(nodes + 1, graph, nodes, 1, symbol, pairs + 4, 4, 0,
                                        cudaMemcpyDeviceToDevice));
    MUST(cudaGraphAddEventRecordNode(nodes + 2, graph, nodes + 1, 1, inside));
    MUST(cudaGraphAddMemcpyNodeFromSymbol(nodes + 3, graph, nodes + 2, 1, digits, symbol, 4, 0,
                                          cudaMemcpyDeviceToHost));
    MUST(cudaGraphAddEmptyNode(nodes + 4, graph, nodes + 3, 1));
    cudaHostNodeParams negate = {[](void *) { *digits = -*digits; }, nullptr};
    MUST(cudaGraphAddHostNode(nodes + 5, graph, nodes + 4, 1, &negate));
    launchAndShow("fill, copies and host", instantiate(graph));
    SHOW(cudaEventQuery(inside));
}

void memoryNodes() {
    cudaGraph_t graph;
    int *cell;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    MUST(cudaMallocAsync(&cell, sizeof *cell, stream));
    cudaMemsetAsync(cell, 0, sizeof *cell, stream);
    append<<<1, 1, 0, stream>>>(cell, 6);
    cudaMemcpyAsync(digits, cell, sizeof *cell, cudaMemcpyDeviceToHost, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphExec_t executable = instantiate(graph);
    launchAndShow("allocating", executable);
    SHOW(cudaGraphLaunch(executable, stream));
    SHOW(cudaFree(cell));
    launchAndShow("allocating again", executable);
    SHOW(cudaFreeAsync(cell, stream));
    cudaGraphExecDestroy(executable);
    executable = instantiate(graph, cudaGraphInstantiateFlagAutoFreeOnLaunch);
    launchAndShow("freeing by itself", executable);
    launchAndShow("freeing by itself", executable);
    cudaGraph_t clone;
    SHOW(cudaGraphClone(&clone, graph));
}

cudaGraph_t *addConditional(cudaGraph_t graph, cudaGraphConditionalNodeType type, unsigned value,
                            unsigned bodies, cudaGraphConditionalHandle *handle) {
    MUST(cudaGraphConditionalHandleCreate(handle, graph, value, cudaGraphCondAssignDefault));
    cudaGraphNodeParams parameters = {cudaGraphNodeTypeConditional};
    parameters.conditional = {*handle, type, bodies};
    cudaGraphNode_t node;
    MUST(cudaGraphAddNode(&node, graph, nullptr, NO_EDGE_DATA 0, &parameters));
    return parameters.conditional.phGraph_out;
}

void conditions() {
    cudaGraphConditionalHandle handle;
    for (unsigned value : {0, 2, 5}) {
        for (auto type : {cudaGraphCondTypeIf, cudaGraphCondTypeSwitch}) {
            cudaGraph_t graph = newGraph();
            unsigned count = type == cudaGraphCondTypeIf ? 2 : 3;
            cudaGraph_t *bodies = addConditional(graph, type, value, count, &handle);
            for (unsigned body = 0; body < count; body++) {
                addAppend(bodies[body], body + 1);
            }
            launchAndShow(type == cudaGraphCondTypeIf ? "if" : "switch", instantiate(graph));
        }
    }
    cudaGraph_t graph = newGraph();
    cudaGraph_t body = *addConditional(graph, cudaGraphCondTypeWhile, 1, 1, &handle);
    MUST(cudaStreamBeginCaptureToGraph(stream, body, nullptr, nullptr, 0,
                                       cudaStreamCaptureModeGlobal));
    countDown<<<1, 1, 0, stream>>>(handle, digits + 1, digits);
    MUST(cudaStreamEndCapture(stream, nullptr));
    cudaGraphExec_t executable = instantiate(graph);
    for (int rounds : {4, 2}) {
        digits[1] = rounds;
        launchAndShow("while", executable);
    }
}

template <typename Mistake> void whileCapturing(cudaStreamCaptureMode mode, Mistake mistake) {
    cudaGraph_t graph;
    cudaStreamCaptureStatus status;
    cudaStreamBeginCapture(stream, mode);
    append<<<1, 1, 0, stream>>>(digits, 1);
    mistake();
    cudaStreamIsCapturing(stream, &status);
    append<<<1, 1, 0, stream>>>(digits, 2);
    const char *launch = cudaGetErrorName(cudaGetLastError());
    const char *end = cudaGetErrorName(cudaStreamEndCapture(stream, &graph));
    printf("  status %d, launch %s, end %s, graph %d\n", status, launch, end, graph != nullptr);
    cudaGetLastError();
}

void captureMistakes() {
    static void *memory;
    static cudaGraph_t graph;
    constexpr auto GLOBAL = cudaStreamCaptureModeGlobal;
    SHOW(cudaStreamBeginCapture(0, GLOBAL));
    SHOW(cudaStreamEndCapture(stream, &graph));
    whileCapturing(GLOBAL, [] { SHOW(cudaStreamBeginCapture(stream, GLOBAL)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaStreamSynchronize(stream)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaStreamQuery(stream)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaDeviceSynchronize()); });
    whileCapturing(GLOBAL, [] { SHOW(cudaStreamSynchronize(side)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaMalloc(&memory, 4)); });
    whileCapturing(cudaStreamCaptureModeRelaxed, [] { SHOW(cudaMalloc(&memory, 4)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaMemcpy(memory, digits, 4, cudaMemcpyDefault)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaMemsetAsync(memory, 0, 4, 0)); });
    whileCapturing(GLOBAL, [] {
        SHOW(cudaStreamAddCallback(
            stream, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0));
    });
    cudaEventRecord(join, side);
    whileCapturing(GLOBAL, [] { SHOW(cudaStreamWaitEvent(stream, join)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaStreamQuery(side)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaEventQuery(join)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaEventSynchronize(join)); });
    whileCapturing(GLOBAL, [] {
        static float milliseconds;
        SHOW(cudaEventElapsedTime(&milliseconds, join, join));
    });
    whileCapturing(GLOBAL, [] { SHOW(cudaMallocAsync(&memory, 4, side)); });
    whileCapturing(GLOBAL, [] { SHOW(cudaFree(nullptr)); });
    whileCapturing(cudaStreamCaptureModeRelaxed, [] { SHOW(cudaStreamSynchronize(side)); });
    whileCapturing(GLOBAL, [] {
        cudaEventRecord(fork, stream);
        SHOW(cudaEventQuery(fork));
    });
    whileCapturing(GLOBAL, [] {
        cudaEventRecord(fork, stream);
        SHOW(cudaStreamWaitEvent(side, fork));
        append<<<1, 1, 0, side>>>(digits, 3);
    });
    SHOW(cudaStreamSynchronize(side));
    SHOW(cudaEventSynchronize(fork));
}

int main() {
    cudaMallocHost(&digits, 2 * sizeof *digits);
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEventCreate(&fork);
    cudaEventCreate(&join);
    edgesAndUpdates();
    otherNodes();
    memoryNodes();
    conditions();
    captureMistakes();
}
