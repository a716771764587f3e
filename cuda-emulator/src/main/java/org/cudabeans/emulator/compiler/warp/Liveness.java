package org.cudabeans.emulator.compiler.warp;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.cudabeans.emulator.compiler.Step;
import org.cudabeans.emulator.compiler.Value;

/** The pass that finds which registers a thread will still read, and which a barrier must save. */
final class Liveness {
  private final List<BitSet> liveIn = new ArrayList<>();
  private final List<BitSet> changedAtEnd = new ArrayList<>();

  Liveness(FlowGraph graph) {
    List<BitSet> written = new ArrayList<>();
    for (Block block : graph.blocks) {
      BitSet read = new BitSet();
      BitSet own = new BitSet();
      for (Step step : block.steps) {
        markUnlessWritten(step.inputs(), own, read);
        step.outputs().forEach(register -> own.set(register.number()));
      }
      markUnlessWritten(block.condition == null ? List.of() : List.of(block.condition), own, read);
      liveIn.add(read);
      written.add(own);
      changedAtEnd.add((BitSet) own.clone());
    }
    for (boolean grown = true; grown; ) {
      grown = false;
      for (Block block : graph.blocks) {
        for (Block earlier : graph.predecessorsOf(block)) {
          BitSet changed = changedAtEnd.get(earlier.number);
          grown |=
              add(
                  changedAtEnd.get(block.number),
                  earlier.barrier() == null ? changed : resultsOf(earlier));
        }
        Block mirror = graph.blocks.get(graph.blocks.size() - 1 - block.number);
        BitSet passing = liveAfter(mirror);
        passing.andNot(written.get(mirror.number));
        grown |= add(liveIn.get(mirror.number), passing);
      }
    }
  }

  BitSet liveAt(List<Block> blocks) {
    BitSet live = new BitSet();
    blocks.forEach(block -> live.or(liveIn.get(block.number)));
    return live;
  }

  /** Those that a warp needs back after the block's barrier. */
  BitSet keptAcross(Block block) {
    BitSet kept = liveAfter(block);
    kept.andNot(resultsOf(block));
    return kept;
  }

  /** Those of them that may have changed since the barrier before. */
  BitSet savedAt(Block block) {
    BitSet saved = keptAcross(block);
    saved.and(changedAtEnd.get(block.number));
    return saved;
  }

  private BitSet liveAfter(Block block) {
    return liveAt(block.successors());
  }

  private static BitSet resultsOf(Block block) {
    BitSet results = new BitSet();
    Objects.requireNonNull(block.barrier())
        .outputs()
        .forEach(result -> results.set(result.number()));
    return results;
  }

  private static void markUnlessWritten(List<Value> values, BitSet written, BitSet read) {
    for (Value value : values) {
      if (value.core() instanceof Value.Register register && !written.get(register.number())) {
        read.set(register.number());
      }
    }
  }

  private static boolean add(BitSet to, BitSet more) {
    int before = to.cardinality();
    to.or(more);
    return to.cardinality() > before;
  }
}
