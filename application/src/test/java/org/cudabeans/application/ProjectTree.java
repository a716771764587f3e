package org.cudabeans.application;

import static org.cudabeans.application.harness.Widget.State.FOCUSED;
import static org.cudabeans.application.harness.Widget.State.SELECTED;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;

import org.cudabeans.application.harness.Ide;

/** The Projects window by keyboard, since a loaded machine takes a double click for two. */
final class ProjectTree {
  private ProjectTree() {}

  static void open(Ide ide, String project, String file) throws Exception {
    select(ide, project);
    ide.press("RIGHT");
    select(ide, file);
    ide.press("ENTER");
  }

  private static void select(Ide ide, String name) throws Exception {
    ide.click(row(name));
    ide.find(row(name).and(SELECTED));
    ide.find(ofType("JTree").and(FOCUSED));
  }
}
