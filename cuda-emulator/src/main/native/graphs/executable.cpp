// Executable graphs. The nodes run one at a time, in an order that the edges allow.
#include "graphs/executable.h"

#include "core/memory.h"
#include "graphs/capture.h"

namespace cudabeans {
namespace {

u32 &valueOf(const LoanPointer &condition) {
    return *reinterpret_cast<u32 *>(backingOf(condition->address));
}

// A graph as it was at one moment.
struct Plan : Marker {
    struct Step {
        cudaGraphNode_t node;
        OperationPointer operation;
        bool enabled;
    };

    explicit Plan(const Graph &graph);

    void run() override {
        for (const Step &step : steps) {
            if (step.enabled) {
                step.operation->run();
            }
        }
    }

    Step &stepOf(cudaGraphNode_t node);
    Step *find(cudaGraphNode_t node);

    std::vector<Step> steps;
    std::vector<Condition> conditions; // also those of the graphs inside

    // For each node in the order of their making, the numbers of its dependencies.
    std::vector<std::vector<size_t>> topology;
    std::vector<size_t> stepNumbers;
};

struct Branch : Marker {
    explicit Branch(const Nest &nest)
        : Marker(CONDITIONAL_NODE), condition(nest.condition), choice(nest.choice) {
        for (const GraphPointer &body : nest.bodies) {
            bodies.emplace_back(*body);
        }
    }

    void run() override {
        u32 value = valueOf(condition);
        if (choice == Nest::WHILE) {
            while (valueOf(condition) != 0 && !hasFaulted()) {
                bodies[0].run();
            }
        } else if (size_t body = choice == Nest::IF ? value == 0 : value; body < bodies.size()) {
            bodies[body].run();
        }
    }

    LoanPointer condition;
    Nest::Choice choice;
    std::vector<Plan> bodies;
};

OperationPointer frozen(OperationPointer operation, std::vector<Condition> &conditions) {
    if (operation->type() == cudaGraphNodeTypeGraph) {
        return std::make_shared<Plan>(*static_cast<Nest &>(*operation).bodies[0]);
    }
    if (operation->type() != CONDITIONAL_NODE) {
        return operation;
    }
    auto branch = std::make_shared<Branch>(static_cast<Nest &>(*operation));
    for (const Plan &body : branch->bodies) {
        conditions.insert(conditions.end(), body.conditions.begin(), body.conditions.end());
    }
    return branch;
}

Plan::Plan(const Graph &graph) : Marker(cudaGraphNodeTypeGraph), conditions(graph.conditions) {
    std::map<cudaGraphNode_t, size_t> numbers;
    for (cudaGraphNode_t node : graph.nodes) {
        numbers.emplace(node, numbers.size());
    }
    topology.resize(numbers.size());
    stepNumbers.resize(numbers.size());
    for (cudaGraphNode_t node : graph.inRunningOrder()) {
        stepNumbers[numbers[node]] = steps.size();
        steps.push_back({node, frozen(nodeOf(node).operation, conditions), true});
        for (cudaGraphNode_t dependency : nodeOf(node).dependencies) {
            topology[numbers[node]].push_back(numbers[dependency]);
        }
    }
}

Plan::Step *Plan::find(cudaGraphNode_t node) {
    for (Step &step : steps) {
        Step *found = step.node == node ? &step : nullptr;
        if (found == nullptr && step.operation->type() == cudaGraphNodeTypeGraph) {
            found = static_cast<Plan &>(*step.operation).find(node);
        }
        if (found != nullptr) {
            return found;
        }
    }
    return nullptr;
}

Plan::Step &Plan::stepOf(cudaGraphNode_t node) {
    Step *step = find(node);
    require(step != nullptr);
    return *step;
}

struct Executable {
    Plan plan;
    unsigned long long flags;
    TaskPointer lastLaunch;
};

auto &executables() {
    static Handles<cudaGraphExec_t, Executable, cudaErrorInvalidValue> all;
    return all;
}

struct Sequence : Work {
    void run() override {
        for (const Condition &condition : conditions) {
            if (condition.resets) {
                valueOf(condition.value) = condition.initial;
            }
        }
        for (const OperationPointer &operation : operations) {
            operation->run();
        }
    }

    std::vector<Condition> conditions;
    std::vector<OperationPointer> operations;
};

// Appends a graph to a stream as one task, or as several if it records or waits for events.
class GraphLaunch {
public:
    GraphLaunch(Executable &executable, Stream &stream) : stream(stream) {
        for (const Plan::Step &step : executable.plan.steps) {
            if (step.operation->type() == cudaGraphNodeTypeMemAlloc) {
                require(!isOut(static_cast<MemoryOperation &>(*step.operation).loan->address) ||
                        (executable.flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) != 0);
            }
        }
        append(stream, nullptr, executable.lastLaunch);
        sequence->conditions = executable.plan.conditions;
        add(executable.plan);
        executable.lastLaunch = append(stream, sequence);
    }

private:
    void add(const Plan &plan) {
        for (const Plan::Step &step : plan.steps) {
            if (step.enabled) {
                add(step.operation);
            }
        }
    }

    void add(const OperationPointer &operation) {
        switch (operation->type()) {
        case cudaGraphNodeTypeGraph:
            return add(static_cast<Plan &>(*operation));
        case cudaGraphNodeTypeEventRecord:
            endSequence();
            return record(*static_cast<EventMarker &>(*operation).event, stream);
        case cudaGraphNodeTypeWaitEvent:
            endSequence();
            append(stream, nullptr, static_cast<EventMarker &>(*operation).event->task);
            return;
        case cudaGraphNodeTypeMemAlloc:
            handOut(static_cast<MemoryOperation &>(*operation).loan);
            break;
        case cudaGraphNodeTypeMemFree:
            require(takeBack(static_cast<MemoryOperation &>(*operation).loan->address) != nullptr);
            break;
        default:
            break;
        }
        sequence->operations.push_back(operation);
    }

    void endSequence() {
        append(stream, sequence);
        sequence = std::make_shared<Sequence>();
    }

    Stream &stream;
    std::shared_ptr<Sequence> sequence = std::make_shared<Sequence>();
};

cudaGraphExecUpdateResultInfo differenceBetween(const Plan &old, const Plan &fresh) {
    if (old.topology != fresh.topology) {
        return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
    }
    for (size_t i = 0; i < old.steps.size(); i++) {
        if (old.steps[i].operation->type() != fresh.steps[i].operation->type()) {
            return {cudaGraphExecUpdateErrorNodeTypeChanged, fresh.steps[i].node, nullptr};
        }
    }
    return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

Plan::Step &switchableStep(cudaGraphExec_t executable, cudaGraphNode_t node) {
    Plan::Step &step = executables()[executable].plan.stepOf(node);
    require(step.operation->type() <= cudaGraphNodeTypeMemset);
    return step;
}

} // namespace

OperationPointer operationIn(cudaGraphExec_t executable, cudaGraphNode_t node) {
    return executables()[executable].plan.stepOf(node).operation;
}

void replaceIn(cudaGraphExec_t executable, cudaGraphNode_t node, OperationPointer operation) {
    Plan &plan = executables()[executable].plan;
    require(plan.stepOf(node).operation->type() == operation->type());
    plan.stepOf(node).operation = frozen(std::move(operation), plan.conditions);
}

void destroyExecutables() {
    executables().clear();
}

} // namespace cudabeans

using namespace cudabeans;

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *executable, cudaGraph_t graph,
                                 unsigned long long flags) {
    return call([&] {
        require(executable != nullptr && !graphOf(graph)->embedded);
        *executable = executables().add(
            std::make_shared<Executable>(Executable{Plan(*graphOf(graph)), flags, nullptr}));
    });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *executable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(executable, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *executable, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *parameters) {
    if (parameters == nullptr) {
        return call([] { require(false); });
    }
    cudaError_t error = cudaGraphInstantiate(executable, graph, parameters->flags);
    parameters->errNode_out = nullptr;
    parameters->result_out =
        error == cudaSuccess ? cudaGraphInstantiateSuccess : cudaGraphInstantiateError;
    return error;
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t executable, unsigned long long *flags) {
    return call(
        [&] { give(flags, executables()[executable].flags & ~cudaGraphInstantiateFlagUpload); });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t executable) {
    return call([&] { executables().remove(executable); });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t executable, cudaStream_t stream) {
    return call([&] {
        require(executables().has(executable));
        streamOf(stream);
    });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t executable, cudaStream_t stream) {
    return call([&] { GraphLaunch(executables()[executable], streamOf(stream)); });
}

// The executable goes on being addressed by the nodes of its first graph.
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
    return call([&] {
        Plan &plan = executables()[executable].plan;
        Plan fresh(*graphOf(graph));
        give(outcome, differenceBetween(plan, fresh));
        require(outcome->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
        for (size_t i = 0; i < plan.steps.size(); i++) {
            plan.steps[i].operation = fresh.steps[i].operation;
        }
        plan.conditions = fresh.conditions;
    });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned enabled) {
    return call([&] { switchableStep(executable, node).enabled = enabled != 0; });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t executable, cudaGraphNode_t node,
                                    unsigned *enabled) {
    return call([&] { give(enabled, switchableStep(executable, node).enabled); });
}
