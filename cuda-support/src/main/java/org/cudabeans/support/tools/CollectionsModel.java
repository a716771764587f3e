package org.cudabeans.support.tools;

import java.awt.EventQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.event.ChangeListener;
import org.cudabeans.support.ui.Dialogs;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.report.CollectionSheet;
import org.cudabeans.toolchain.toolkit.CollectionDraft;
import org.cudabeans.toolchain.toolkit.HostCompiler;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.cudabeans.toolchain.toolkit.ToolCollections;
import org.openide.util.ChangeSupport;
import org.openide.util.RequestProcessor;

/**
 * The options page's draft of the tool collections. Called on the event thread; the work is done in
 * order on another, so OK saves every edit before it, even one that is still being proven.
 */
final class CollectionsModel {
  /** All that the page shows of one collection. */
  record Entry(
      ListedCollection collection, Map<String, String> details, List<HostCompiler> compilers) {}

  /** The list, or the {@code failure} that kept it from being read. */
  record Listing(List<Entry> entries, Optional<String> failure) {}

  interface Edit {
    void apply(ToolCollections collections) throws CudaException;
  }

  private interface Step {
    void run() throws CudaException;
  }

  private final RequestProcessor worker = new RequestProcessor(CollectionsModel.class);
  private final Machine machine = Workbench.shared().machine();
  private final CollectionDraft draft = new CollectionDraft(machine);
  private final ChangeSupport changes = new ChangeSupport(this);
  private Listing listing = new Listing(List.of(), Optional.empty());
  private int pendingSteps;
  private boolean changed;

  Listing listing() {
    return listing;
  }

  boolean isBusy() {
    return pendingSteps > 0;
  }

  boolean isChanged() {
    return changed;
  }

  void addChangeListener(ChangeListener listener) {
    changes.addChangeListener(listener);
  }

  void reload() {
    perform(() -> {});
  }

  void rescan() {
    perform(() -> draft.collections().rescan());
  }

  void edit(Edit edit) {
    changed = true;
    perform(() -> edit.apply(draft.collections()));
  }

  void save() {
    changed = false;
    perform(
        () -> {
          draft.save();
          CollectionChanges.announce();
        });
  }

  void discard() {
    changed = false;
    perform(draft::discard);
  }

  private void perform(Step step) {
    pendingSteps++;
    changes.fireChange();
    worker.execute(
        () -> {
          try {
            step.run();
          } catch (CudaException e) {
            Dialogs.showError(e);
          } finally {
            Listing fresh = list();
            boolean unsaved = draft.isChanged();
            EventQueue.invokeLater(() -> finish(fresh, unsaved));
          }
        });
  }

  private void finish(Listing fresh, boolean unsaved) {
    pendingSteps--;
    if (pendingSteps == 0) {
      listing = fresh;
      changed = unsaved;
      changes.fireChange();
    }
  }

  private Listing list() {
    try {
      List<Entry> entries = new ArrayList<>();
      for (ListedCollection collection : draft.collections().list()) {
        List<HostCompiler> compilers =
            collection.toolkit().isPresent()
                ? draft.collections().hostCompilers(collection.toolkit().get())
                : List.of();
        entries.add(
            new Entry(
                collection, CollectionSheet.of(collection, Workbench.shared().here()), compilers));
      }
      return new Listing(entries, Optional.empty());
    } catch (CudaException e) {
      return new Listing(List.of(), Optional.ofNullable(e.getMessage()));
    }
  }
}
