package org.cudabeans.support.wizard;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.template.NewProject;
import org.openide.util.NbBundle.Messages;

/** The path of a folder that must exist, as typed, and what to say while there is none. */
@Messages({"NotAFullPath=The folder must be a full path.", "NoSuchFolder=There is no such folder."})
record TypedFolder(String text, String prompt) {
  /** Reads the disk. */
  Path find() throws CudaException {
    if (text.isBlank()) {
      throw new CudaException(prompt);
    }
    try {
      Path folder = NewProject.folder(text, "");
      if (!folder.isAbsolute()) {
        throw new CudaException(Bundle.NotAFullPath());
      }
      if (!Files.isDirectory(folder)) {
        throw new CudaException(Bundle.NoSuchFolder());
      }
      return folder;
    } catch (InvalidPathException e) {
      throw new CudaException(Bundle.NoSuchFolder());
    }
  }
}
