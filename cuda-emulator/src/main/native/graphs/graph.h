// Graphs, as the program builds them.
#pragma once

#include "api/pools.h"

namespace cudabeans {

struct Graph;
using GraphPointer = std::shared_ptr<Graph>;

struct Node {
    Graph *graph;
    OperationPointer operation; // never changed, only replaced
    std::vector<cudaGraphNode_t> dependencies;
    cudaGraphNode_t original = nullptr; // of a clone's node
};

// The value that a conditional node tests. Kernels know it by its address.
struct Condition {
    LoanPointer value;
    bool resets;
    unsigned initial;
};

struct Graph {
    ~Graph();

    cudaGraphNode_t add(OperationPointer operation, const cudaGraphNode_t *dependencies,
                        size_t count);

    // Ends the API call with an error if there is a cycle.
    std::vector<cudaGraphNode_t> inRunningOrder() const;

    bool has(cudaGraphNodeType type) const;

    cudaGraph_t handle = nullptr;
    std::vector<cudaGraphNode_t> nodes;
    std::vector<Condition> conditions;
    bool embedded = false; // in a node, which alone may destroy it
};

GraphPointer newGraph();
GraphPointer cloneOf(const Graph &graph);
GraphPointer graphOf(cudaGraph_t handle);
void forgetGraph(cudaGraph_t handle);
Node &nodeOf(cudaGraphNode_t handle);

// An operation that does nothing by running; a graph's launch gives it its meaning.
class Marker : public Operation {
public:
    explicit Marker(cudaGraphNodeType kind) : kind(kind) {}
    void run() override {}
    cudaGraphNodeType type() const override {
        return kind;
    }

private:
    const cudaGraphNodeType kind;
};

struct EventMarker : Marker {
    EventMarker(cudaGraphNodeType kind, cudaEvent_t handle)
        : Marker(kind), handle(handle), event(eventOf(handle)) {}

    const cudaEvent_t handle;
    const std::shared_ptr<Event> event;
};

// Older toolkits have no name for it.
constexpr auto CONDITIONAL_NODE = cudaGraphNodeType(13);

// A child graph or, with a condition, the bodies of a conditional node.
struct Nest : Marker {
    enum Choice { IF, WHILE, SWITCH };

    explicit Nest(const Graph &child);
    Nest(LoanPointer condition, Choice choice, unsigned count);
    ~Nest() override;

    std::vector<GraphPointer> bodies;
    std::vector<cudaGraph_t> handles;
    LoanPointer condition;
    Choice choice = IF;

private:
    void adopt(GraphPointer body);
};

} // namespace cudabeans

// CUDA 13 added a parameter for the data of edges to the functions that take or give edges.
#if CUDART_VERSION >= 13000
#define CB_EDGE_DATA(...) __VA_ARGS__,
#else
#define CB_EDGE_DATA(...)
#endif
