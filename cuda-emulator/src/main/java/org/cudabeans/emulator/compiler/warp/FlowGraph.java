package org.cudabeans.emulator.compiler.warp;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.cudabeans.emulator.compiler.Routine;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.isa.Effect;
import org.jspecify.annotations.Nullable;

/**
 * The pass that orders a kernel's blocks so that lanes meet again: a warp always runs the earliest
 * block at which any of its lanes stands. Only the last block of a loop, its latch, jumps back.
 */
final class FlowGraph {
  record Loop(Block header, Block latch, Set<Block> members) {}

  final List<Block> blocks = new ArrayList<>();
  final List<Loop> loops = new ArrayList<>();
  final Block exit;

  /** The blocks from which a step that waits for other threads can be reached. */
  final Set<Block> leadToMeeting;

  private final Block entry;
  private final Map<Block, List<Block>> predecessors = new LinkedHashMap<>();

  FlowGraph(Routine kernel) {
    BlockBuilder builder = new BlockBuilder(kernel);
    entry = builder.entry;
    exit = builder.exit;
    link();
    endIdleLanesAtOnce();
    addLatches();
    leadToMeeting = leadingTo(block -> block.steps.stream().anyMatch(Block::meets));
    order();
  }

  List<Block> predecessorsOf(Block block) {
    return predecessors.getOrDefault(block, List.of());
  }

  private void link() {
    predecessors.clear();
    predecessors.put(entry, new ArrayList<>());
    Deque<Block> unvisited = new ArrayDeque<>(List.of(entry));
    while (!unvisited.isEmpty()) {
      Block block = unvisited.pop();
      for (Block successor : block.successors()) {
        if (predecessors.putIfAbsent(successor, new ArrayList<>()) == null) {
          unvisited.push(successor);
        }
        predecessorsOf(successor).add(block);
      }
    }
  }

  private Set<Block> leadingTo(Predicate<Block> goal) {
    return backFrom(predecessors.keySet().stream().filter(goal).toList(), null);
  }

  private Set<Block> backFrom(List<Block> goals, @Nullable Block limit) {
    Set<Block> found = new HashSet<>(goals);
    Deque<Block> unvisited = new ArrayDeque<>(goals);
    while (!unvisited.isEmpty()) {
      Block block = unvisited.pop();
      if (!block.equals(limit)) {
        predecessorsOf(block).stream().filter(found::add).forEach(unvisited::push);
      }
    }
    return found;
  }

  /** A lane that will only compute values until it ends need not be waited for. */
  private void endIdleLanesAtOnce() {
    Set<Block> busy = leadingTo(block -> !block.steps.stream().allMatch(FlowGraph::isPure));
    for (Block block : predecessors.keySet()) {
      block.successors().stream()
          .filter(successor -> !busy.contains(successor))
          .forEach(idle -> block.redirect(idle, exit));
    }
    link();
  }

  private static boolean isPure(Step step) {
    return step instanceof Step.Operation operation && operation.effect() == Effect.VALUE;
  }

  private void addLatches() {
    Map<Block, Block> latches = new LinkedHashMap<>();
    findBackEdges(entry, new HashMap<>(), latches);
    link();
    latches.forEach(
        (header, latch) -> {
          Set<Block> members = backFrom(List.of(latch), header);
          if (members.contains(entry)) {
            throw new Unfit("it jumps into the middle of a loop");
          }
          loops.add(new Loop(header, latch, members));
        });
  }

  private void findBackEdges(Block block, Map<Block, Boolean> open, Map<Block, Block> latches) {
    open.put(block, true);
    for (Block successor : block.successors()) {
      if (!open.containsKey(successor)) {
        findBackEdges(successor, open, latches);
      } else if (open.get(successor)) {
        Block latch = latches.computeIfAbsent(successor, header -> new Block());
        latch.next = successor;
        block.redirect(successor, latch);
      }
    }
    open.put(block, false);
  }

  /** Lanes that will meet nobody go first, so that they have ended before the others meet. */
  private void order() {
    Map<Block, Loop> byHeader = new HashMap<>();
    loops.forEach(loop -> byHeader.put(loop.header(), loop));
    Map<Block, Integer> placedPredecessors = new HashMap<>();
    Deque<Loop> open = new ArrayDeque<>();
    Deque<Block> ready = new ArrayDeque<>(List.of(entry));
    while (!ready.isEmpty()) {
      Block block =
          ready.stream()
              .filter(next -> open.isEmpty() || open.element().members().contains(next))
              .min(Comparator.comparing(leadToMeeting::contains))
              .orElseThrow();
      ready.remove(block);
      place(block);
      if (byHeader.containsKey(block)) {
        open.push(byHeader.get(block));
      } else if (!open.isEmpty() && open.element().latch().equals(block)) {
        open.pop();
        continue;
      }
      for (Block successor : block.successors()) {
        int needed = predecessorsOf(successor).size() - (byHeader.containsKey(successor) ? 1 : 0);
        if (placedPredecessors.merge(successor, 1, Integer::sum) == needed
            && !successor.equals(exit)) {
          ready.push(successor);
        }
      }
    }
    place(exit);
  }

  private void place(Block block) {
    block.number = blocks.size();
    blocks.add(block);
  }
}
