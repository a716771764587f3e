package org.cudabeans.support.properties;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JTextArea;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.LiveCheck;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.run.RunEnvironment;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.jspecify.annotations.Nullable;
import org.openide.util.NbBundle.Messages;

/** Shows the PATH and LD_LIBRARY_PATH that a run would get from the {@link Draft}. */
@Messages({
  "PathLabel=Resulting &PATH:",
  "LibraryPathLabel=Resulting &LD_LIBRARY_PATH:",
  "ToolsPending=Looking for the toolkit...",
  "ToolsNotRun=The alternate nvcc's folders go in front once it is saved and the project is trusted."
})
final class SearchPaths {
  /** What a run inherits, and why the toolkit's share is missing if it is. */
  private record Base(Map<String, String> variables, String note) {}

  private record Question(ToolChoice tools, boolean saved) {}

  private final Workbench workbench = Workbench.shared();
  private final JTextArea path = result();
  private final JTextArea libraryPath = result();
  private final Paragraph note = new Paragraph("", 1, 30);
  private final LiveCheck toolLookup = new LiveCheck();
  private final Draft draft;
  private final Path folder;
  private final Target target;
  private Base base = withoutTools(Bundle.ToolsPending());
  private @Nullable Question asked;

  SearchPaths(Draft draft, Path folder, Target target) {
    this.draft = draft;
    this.folder = folder;
    this.target = target;
  }

  void addTo(FormRows form) {
    form.addTallRow(Bundle.PathLabel(), path, 1);
    form.addTallRow(Bundle.LibraryPathLabel(), libraryPath, 1);
    form.addNote(note);
    draft.follow(this::refresh);
  }

  private void refresh() {
    Question question = new Question(draft.tools(folder), draft.isNvccStored());
    if (!question.equals(asked)) {
      asked = question;
      toolLookup.start(
          () -> lookUp(question),
          found -> {
            base = found;
            refresh();
          });
    }
    note.setText(base.note());
    Map<String, String> all = new HashMap<>(base.variables());
    try {
      all.putAll(RunEnvironment.expand(draft.effective(Setting.ENVIRONMENT), base.variables()));
    } catch (CudaException saidInTheErrorLine) {
      all.clear();
    }
    show(path, all.getOrDefault("PATH", ""));
    show(libraryPath, all.getOrDefault("LD_LIBRARY_PATH", ""));
  }

  /** Finding a toolkit's folders runs its nvcc, which a stranger's project may have supplied. */
  private Base lookUp(Question question) {
    try {
      if (question.tools() instanceof ToolChoice.At
          && !(question.saved() && workbench.trust().covers(folder))) {
        return withoutTools(Bundle.ToolsNotRun());
      }
      BuildOptions options =
          new BuildOptions(
              target, Configuration.RELEASE, question.tools(), List.of(), Optional.empty());
      // A lone file has no settings, so the tools on disk cannot stand in for the draft's.
      CudaProject unconfigured = new CudaProject.SingleFile(folder, folder);
      Map<String, String> variables = new HashMap<>(workbench.machine().environment());
      variables.putAll(workbench.planner(unconfigured, options, notice -> {}).runEnvironment());
      return new Base(variables, "");
    } catch (CudaException e) {
      return withoutTools(String.valueOf(e.getMessage()));
    }
  }

  private Base withoutTools(String reason) {
    return new Base(workbench.machine().environment(), reason);
  }

  private static void show(JTextArea area, String value) {
    area.setText(value);
    area.setCaretPosition(0);
  }

  private static JTextArea result() {
    JTextArea area = Page.textArea(2);
    area.setEditable(false);
    area.setLineWrap(true);
    return area;
  }
}
