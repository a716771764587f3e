package org.cudabeans.debugger.views;

import org.cudabeans.toolchain.debug.Variable;
import org.netbeans.api.debugger.Watch;

/**
 * A variable as a node of a tree. Nodes with the same path are equal, so that what the user has
 * opened stays open from step to step.
 */
record Row(String path) {
  static Row of(Object parent, Variable variable) {
    return new Row(
        (parent instanceof Row row
                ? row.path
                : parent instanceof Watch watch ? "watch " + watch.getExpression() : "")
            + "\n"
            + variable.name());
  }
}
