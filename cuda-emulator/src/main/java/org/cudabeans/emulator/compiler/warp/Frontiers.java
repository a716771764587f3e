package org.cudabeans.emulator.compiler.warp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** The pass that finds, for each block, the later blocks at which other lanes may be waiting. */
final class Frontiers {
  private final FlowGraph graph;
  private final List<BitSet> waiting = new ArrayList<>();
  private boolean grown = true;

  /** Lanes can part ways only at the end of the divergent blocks. */
  Frontiers(FlowGraph graph, Set<Block> divergent) {
    this.graph = graph;
    graph.blocks.forEach(block -> waiting.add(new BitSet()));
    while (grown) {
      grown = false;
      for (Block block : graph.blocks) {
        // No lane may have come to the block, as at the latch of a loop that all have left.
        spread(pendingAfter(block, List.of()));
        if (divergent.contains(block)) {
          spread(pendingAfter(block, block.successors()));
        } else {
          block.successors().forEach(next -> spread(pendingAfter(block, List.of(next))));
        }
      }
    }
  }

  List<Block> waitingDuring(Block block) {
    return waiting.get(block.number).stream().mapToObj(graph.blocks::get).toList();
  }

  /** The earliest block that may have lanes once some have gone from a block to its targets. */
  Block firstAfter(Block block, List<Block> targets) {
    int first = pendingAfter(block, targets).nextSetBit(0);
    return first < 0 ? graph.exit : graph.blocks.get(first);
  }

  private BitSet pendingAfter(Block block, List<Block> targets) {
    BitSet pending = (BitSet) waiting.get(block.number).clone();
    targets.forEach(target -> pending.set(target.number));
    return pending;
  }

  /** The first of them runs next or is skipped, and in turn hands on the rest. */
  private void spread(BitSet pending) {
    int first = pending.nextSetBit(0);
    if (first < 0) {
      return;
    }
    pending.clear(first);
    BitSet known = waiting.get(first);
    int before = known.cardinality();
    known.or(pending);
    grown |= known.cardinality() > before;
  }
}
