package org.cudabeans.support.tools;

import java.awt.event.ActionListener;
import org.cudabeans.support.ui.Notice;
import org.openide.awt.Notification;
import org.openide.awt.NotificationDisplayer;
import org.openide.util.ImageUtilities;

/** Notifications about tools, each with a link to its remedy. */
final class Warnings {
  private Warnings() {}

  static Notification show(String title, String link, ActionListener remedy) {
    return NotificationDisplayer.getDefault()
        .notify(
            title,
            ImageUtilities.loadImageIcon(Notice.ICON, false),
            link,
            remedy,
            NotificationDisplayer.Priority.HIGH,
            NotificationDisplayer.Category.WARNING);
  }
}
