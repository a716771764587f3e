package org.cudabeans.support.assist;

import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.netbeans.spi.navigator.NavigatorPanel;
import org.netbeans.spi.navigator.NavigatorPanel.DynamicRegistration;
import org.openide.explorer.view.TreeView;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.util.BaseUtilities;
import org.openide.util.Lookup;
import org.openide.util.lookup.ServiceProvider;

/**
 * Adds no panel, but takes the wait cursor from the LSP client's. That expands its tree after every
 * edit, and each flash of the cursor repaints the whole window.
 */
@ServiceProvider(service = DynamicRegistration.class)
public final class CalmNavigator implements DynamicRegistration {
  @Override
  public Collection<? extends NavigatorPanel> panelsFor(URI file) {
    if (isAssisted(file)) {
      Lookup.getDefault().lookupAll(DynamicRegistration.class).stream()
          .filter(other -> !(other instanceof CalmNavigator))
          .map(other -> other.panelsFor(file))
          .filter(Objects::nonNull)
          .flatMap(Collection::stream)
          .forEach(panel -> EventQueue.invokeLater(() -> calm(panel.getComponent())));
    }
    return List.of();
  }

  private static boolean isAssisted(URI uri) {
    FileObject file =
        "file".equals(uri.getScheme()) ? FileUtil.toFileObject(BaseUtilities.toFile(uri)) : null;
    return file != null && ServerProvider.MIME_TYPES.contains(file.getMIMEType());
  }

  private static void calm(Component component) {
    if (component instanceof TreeView tree) {
      tree.setAutoWaitCursor(false);
    } else if (component instanceof Container container) {
      Stream.of(container.getComponents()).forEach(CalmNavigator::calm);
    }
  }
}
