package org.cudabeans.application;

import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;

import java.nio.file.Path;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Widget.Query;

/** The ways into the dialogs that open, create and configure projects. */
record ProjectDialogs(Ide ide) {
  static final Query CHOOSER = ofType("JFileChooser");

  /** Leaves File &gt; Open Project waiting for Enter. */
  void choose(Path folder) throws Exception {
    ide.menu("File", "Open Project...");
    ide.replaceText(field("Folder name:"), folder.toString());
  }

  void open(Path folder) throws Exception {
    choose(folder);
    ide.press("ENTER");
    ide.awaitGone(CHOOSER);
    ide.find(row(folder.getFileName().toString()));
  }

  void close(String project) throws Exception {
    ide.rightClick(row(project));
    ide.click(ofType("JMenuItem").containing("Close"));
    ide.awaitGone(row(project));
  }

  void startWizard(String name) throws Exception {
    ide.menu("File", "New Project...");
    ide.click(row("CUDA"));
    ide.click(row(name));
    ide.click(button("Next >"));
  }

  void contextMenu(String node, String item) throws Exception {
    ide.rightClick(row(node));
    ide.menu(item);
  }

  void showProperties(String project, String page) throws Exception {
    contextMenu(project, "Properties");
    ide.click(row(page));
  }

  void select(String label, String entry) throws Exception {
    ide.click(ofType("JComboBox").named(label));
    ide.click(row(entry));
  }
}
