// A graph's nodes and edges, whatever the nodes do.
#include "graphs/graph.h"

#include "api/launches.h"
#include "core/report.h"
#include "graphs/capture.h"

#include <algorithm>
#include <cstdio>

namespace cudabeans {
namespace {

using NodeList = std::vector<cudaGraphNode_t>;

auto &graphs() {
    static Handles<cudaGraph_t, Graph, cudaErrorInvalidValue> all;
    return all;
}

auto &allNodes() {
    static Handles<cudaGraphNode_t, Node, cudaErrorInvalidValue> all;
    return all;
}

bool holds(const NodeList &list, cudaGraphNode_t node) {
    return std::find(list.begin(), list.end(), node) != list.end();
}

void removeFrom(NodeList &list, cudaGraphNode_t node) {
    list.erase(std::remove(list.begin(), list.end(), node), list.end());
}

Node &memberOf(const Graph &graph, cudaGraphNode_t handle) {
    require(nodeOf(handle).graph == &graph);
    return nodeOf(handle);
}

// Without a place for the list, gives only its length.
void giveList(cudaGraphNode_t *place, size_t *count, const NodeList &list) {
    for (size_t i = 0; place != nullptr && i < given(count); i++) {
        place[i] = i < list.size() ? list[i] : nullptr;
    }
    give(count, place == nullptr ? list.size() : std::min(*count, list.size()));
}

// Every edge is an ordinary one here.
template <typename EdgeData> void giveEdgeData(EdgeData *data, const size_t *count) {
    std::fill_n(data, data == nullptr ? 0 : given(count), EdgeData{});
}

std::string labelOf(const Operation &operation) {
    static const char *const NAMES[] = {
        "", "MEMCPY", "MEMSET",    "HOST",     "GRAPH", "EMPTY",      "EVENT_WAIT", "EVENT_RECORD",
        "", "",       "MEM_ALLOC", "MEM_FREE", "",      "CONDITIONAL"};
    return operation.type() == cudaGraphNodeTypeKernel
               ? readableName(static_cast<const KernelLaunch &>(operation).kernel.name)
               : NAMES[operation.type()];
}

} // namespace

Graph::~Graph() {
    for (cudaGraphNode_t node : nodes) {
        allNodes().remove(node);
    }
}

cudaGraphNode_t Graph::add(OperationPointer operation, const cudaGraphNode_t *dependencies,
                           size_t count) {
    require(dependencies != nullptr || count == 0);
    auto node = std::make_shared<Node>(Node{this, std::move(operation), {}});
    for (size_t i = 0; i < count; i++) {
        memberOf(*this, dependencies[i]);
        require(!holds(node->dependencies, dependencies[i]));
        node->dependencies.push_back(dependencies[i]);
    }
    nodes.push_back(allNodes().add(node));
    return nodes.back();
}

// Where the edges allow, nodes keep the order in which they were added.
NodeList Graph::inRunningOrder() const {
    enum Mark { NEW, OPEN, DONE };
    std::map<cudaGraphNode_t, Mark> marks;
    NodeList order, path(nodes.rbegin(), nodes.rend());
    while (!path.empty()) {
        cudaGraphNode_t node = path.back();
        Mark &mark = marks[node];
        if (mark == NEW) {
            mark = OPEN;
            for (cudaGraphNode_t dependency : nodeOf(node).dependencies) {
                require(marks[dependency] != OPEN);
                path.push_back(dependency);
            }
            continue;
        }
        if (mark == OPEN) {
            order.push_back(node);
        }
        mark = DONE;
        path.pop_back();
    }
    return order;
}

bool Graph::has(cudaGraphNodeType type) const {
    return std::any_of(nodes.begin(), nodes.end(), [&](cudaGraphNode_t node) {
        return nodeOf(node).operation->type() == type;
    });
}

GraphPointer newGraph() {
    auto graph = std::make_shared<Graph>();
    graph->handle = graphs().add(graph);
    return graph;
}

GraphPointer cloneOf(const Graph &graph) {
    require(!graph.has(cudaGraphNodeTypeMemAlloc) && !graph.has(cudaGraphNodeTypeMemFree) &&
                !graph.has(CONDITIONAL_NODE),
            cudaErrorNotSupported);
    GraphPointer clone = newGraph();
    std::map<cudaGraphNode_t, cudaGraphNode_t> twins;
    for (cudaGraphNode_t node : graph.nodes) {
        OperationPointer operation = nodeOf(node).operation;
        if (operation->type() == cudaGraphNodeTypeGraph) {
            operation = std::make_shared<Nest>(*static_cast<Nest &>(*operation).bodies[0]);
        }
        twins[node] = clone->add(operation, nullptr, 0);
        nodeOf(twins[node]).original = node;
    }
    for (cudaGraphNode_t node : graph.nodes) {
        for (cudaGraphNode_t dependency : nodeOf(node).dependencies) {
            nodeOf(twins[node]).dependencies.push_back(twins[dependency]);
        }
    }
    return clone;
}

GraphPointer graphOf(cudaGraph_t handle) {
    return graphs().share(handle);
}

void forgetGraph(cudaGraph_t handle) {
    if (graphs().has(handle)) {
        graphs().remove(handle);
    }
}

Node &nodeOf(cudaGraphNode_t handle) {
    return allNodes()[handle];
}

void destroyGraphs() {
    destroyCapturesAndExecutables();
    graphs().clear();
}

Nest::Nest(const Graph &child) : Marker(cudaGraphNodeTypeGraph) {
    adopt(cloneOf(child));
}

Nest::Nest(LoanPointer condition, Choice choice, unsigned count)
    : Marker(CONDITIONAL_NODE), condition(std::move(condition)), choice(choice) {
    while (bodies.size() < count) {
        adopt(newGraph());
    }
}

Nest::~Nest() {
    for (cudaGraph_t handle : handles) {
        forgetGraph(handle);
    }
}

void Nest::adopt(GraphPointer body) {
    body->embedded = true;
    handles.push_back(body->handle);
    bodies.push_back(std::move(body));
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
    return call([&] {
        require(graph != nullptr && flags == 0);
        *graph = newGraph()->handle;
    });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    return call([&] {
        require(!graphs()[graph].embedded);
        graphs().remove(graph);
    });
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    return call([&] {
        require(clone != nullptr);
        *clone = cloneOf(graphs()[graph])->handle;
    });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *twin, cudaGraphNode_t original,
                                     cudaGraph_t clone) {
    return call([&] {
        for (cudaGraphNode_t node : graphs()[clone].nodes) {
            if (original != nullptr && nodeOf(node).original == original) {
                return give(twin, node);
            }
        }
        require(false);
    });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
    return call([&] { give(type, nodeOf(node).operation->type()); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return call([&] { giveList(nodes, count, graphs()[graph].nodes); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return call([&] {
        NodeList roots;
        for (cudaGraphNode_t node : graphs()[graph].nodes) {
            if (nodeOf(node).dependencies.empty()) {
                roots.push_back(node);
            }
        }
        giveList(nodes, count, roots);
    });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              CB_EDGE_DATA(cudaGraphEdgeData *data) size_t *count) {
    return call([&] {
        require((from == nullptr) == (to == nullptr));
        NodeList sources, targets;
        for (cudaGraphNode_t node : graphs()[graph].nodes) {
            for (cudaGraphNode_t dependency : nodeOf(node).dependencies) {
                sources.push_back(dependency);
                targets.push_back(node);
            }
        }
        size_t room = given(count);
        (CB_EDGE_DATA(giveEdgeData(data, count)) giveList(from, &room, sources));
        giveList(to, count, targets);
    });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         CB_EDGE_DATA(cudaGraphEdgeData *data) size_t *count) {
    return call([&] {
        (CB_EDGE_DATA(giveEdgeData(data, count)) giveList(nodes, count, nodeOf(node).dependencies));
    });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           CB_EDGE_DATA(cudaGraphEdgeData *data) size_t *count) {
    return call([&] {
        NodeList dependents;
        for (cudaGraphNode_t other : nodeOf(node).graph->nodes) {
            if (holds(nodeOf(other).dependencies, node)) {
                dependents.push_back(other);
            }
        }
        (CB_EDGE_DATA(giveEdgeData(data, count)) giveList(nodes, count, dependents));
    });
}

// A full dependency serves for any kind of edge.
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to,
                                     CB_EDGE_DATA(const cudaGraphEdgeData *) size_t count) {
    return call([&] {
        require(count == 0 || (from != nullptr && to != nullptr));
        for (size_t i = 0; i < count; i++) {
            memberOf(graphs()[graph], from[i]);
            NodeList &dependencies = memberOf(graphs()[graph], to[i]).dependencies;
            require(from[i] != to[i] && !holds(dependencies, from[i]));
            dependencies.push_back(from[i]);
        }
    });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to,
                                        CB_EDGE_DATA(const cudaGraphEdgeData *) size_t count) {
    return call([&] {
        require(count == 0 || (from != nullptr && to != nullptr));
        for (size_t i = 0; i < count; i++) {
            NodeList &dependencies = memberOf(graphs()[graph], to[i]).dependencies;
            require(holds(dependencies, from[i]));
            removeFrom(dependencies, from[i]);
        }
    });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
    return call([&] {
        Graph &graph = *nodeOf(node).graph;
        removeFrom(graph.nodes, node);
        for (cudaGraphNode_t other : graph.nodes) {
            removeFrom(nodeOf(other).dependencies, node);
        }
        allNodes().remove(node);
    });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned) {
    return call([&] {
        require(path != nullptr);
        std::string text = "digraph dot {\n";
        for (cudaGraphNode_t node : graphs()[graph].nodes) {
            text += format("\"%p\" [label=\"%s\"];\n", static_cast<void *>(node),
                           labelOf(*nodeOf(node).operation).c_str());
            for (void *dependency : nodeOf(node).dependencies) {
                text += format("\"%p\" -> \"%p\";\n", dependency, static_cast<void *>(node));
            }
        }
        FILE *file = fopen(path, "we");
        require(file != nullptr, cudaErrorOperatingSystem);
        fprintf(file, "%s}\n", text.c_str());
        require(fclose(file) == 0, cudaErrorOperatingSystem);
    });
}
