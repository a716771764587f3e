package org.cudabeans.application.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges the IDE's messages.log. */
final class IdeLog {
  private static final Pattern RECORD_START = Pattern.compile("(?m)^(?=(INFO|WARNING|SEVERE)\\b)");
  private static final Pattern TROUBLE =
      Pattern.compile("(?m)^SEVERE|^WARNING.*org.cudabeans|^\\s+at \\S+\\(.*\\)$|Exception(:|$)");

  /** Races within the NetBeans platform itself, which a loaded machine now and then loses. */
  private static final List<String> PLATFORM_RACES =
      List.of(
          // On exit the file watcher closes before the list of open files is saved.
          "java.nio.file.ClosedWatchServiceException",

          // The first editor's pop-up menu gives Run File its shortcut while the menu bar is built.
          "org.netbeans.modules.project.ui.actions.ShortcutManager.registerShortcut",

          // A closed editor's view is collected just before its document tells it of a change.
          "NbEditorDocument.removePropertyChangeListener",

          // On start a toolbar is asked for while it is still being read.
          "get value from FolderInstance (org.openide.awt.Toolbar$Folder)");

  private IdeLog() {}

  /** The records that hold an exception, an error, or a warning about our modules. */
  static List<String> trouble(Path log) throws IOException {
    return Stream.of(RECORD_START.split(Files.readString(log)))
        .filter(TROUBLE.asPredicate())
        .filter(record -> PLATFORM_RACES.stream().noneMatch(record::contains))
        .toList();
  }
}
