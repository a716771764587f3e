package org.cudabeans.support.wizard;

import org.cudabeans.support.ui.FormRows;

/** The fields of one of the wizards. A form reports every edit and judges none. */
interface ProjectForm {
  /** Adds the fields, and starts to fill in what can be suggested. */
  void addTo(FormRows rows, Runnable onEdit);

  ProjectRequest request();
}
