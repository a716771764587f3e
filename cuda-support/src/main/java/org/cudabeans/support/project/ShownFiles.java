package org.cudabeans.support.project;

import java.nio.file.Path;
import javax.swing.event.ChangeListener;
import org.cudabeans.toolchain.project.BuildProducts;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.netbeans.api.queries.VisibilityQuery;
import org.openide.filesystems.FileChangeAdapter;
import org.openide.filesystems.FileEvent;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.loaders.ChangeableDataFilter;
import org.openide.loaders.DataFilter;
import org.openide.loaders.DataObject;
import org.openide.util.ChangeSupport;

/** Which files the Projects window lists: all but settings and build output. */
final class ShownFiles extends FileChangeAdapter
    implements DataFilter.FileBased, ChangeableDataFilter {
  private final transient ChangeSupport changes = new ChangeSupport(this);
  private final FileObject root;

  ShownFiles(FileObject root) {
    this.root = root;
    FileUtil.addFileChangeListener(FileUtil.weakFileChangeListener(this, null));
  }

  /** NetBeans asks this in the background, before it loads anything for the file. */
  @Override
  public boolean acceptFileObject(FileObject file) {
    boolean hidden;
    if (file.isFolder()) {
      hidden =
          file.getNameExt().equals("nbproject") || BuildProducts.isFolder(Path.of(file.getPath()));
    } else {
      hidden =
          !ProjectFiles.isSource(Path.of(file.getNameExt()))
              && BuildProducts.isFile(Path.of(file.getPath()));
    }
    return !hidden && VisibilityQuery.getDefault().isVisible(file);
  }

  @Override
  public boolean acceptDataObject(DataObject accepted) {
    return true;
  }

  /** A program is still empty when the linker creates it. */
  @Override
  public void fileChanged(FileEvent event) {
    FileObject file = event.getFile();
    if (FileUtil.isParentOf(root, file) && BuildProducts.isProgram(Path.of(file.getPath()))) {
      changes.fireChange();
    }
  }

  @Override
  public void addChangeListener(ChangeListener listener) {
    changes.addChangeListener(listener);
  }

  @Override
  public void removeChangeListener(ChangeListener listener) {
    changes.removeChangeListener(listener);
  }
}
