package org.cudabeans.toolchain.toolkit;

import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;

/** Changes to the tool collections that nobody else sees until they are saved. For one thread. */
public final class CollectionDraft {
  private final CollectionStore store;
  private final ToolCollections collections;

  public CollectionDraft(Machine machine) {
    store = new CollectionStore(machine, true);
    collections = new ToolCollections(machine, store);
  }

  /** The saved collections with this draft's changes on top. */
  public ToolCollections collections() {
    return collections;
  }

  public boolean isChanged() {
    return store.holdsChanges();
  }

  /** Writes only what was changed here, so what others saved meanwhile stays. */
  public void save() throws CudaException {
    store.saveHeld();
  }

  public void discard() {
    store.dropHeld();
  }
}
