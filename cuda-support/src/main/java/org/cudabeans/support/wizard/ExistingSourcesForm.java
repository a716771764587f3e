package org.cudabeans.support.wizard;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JFileChooser;
import javax.swing.JTextField;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.LiveCheck;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.Configured;
import org.cudabeans.toolchain.project.ExistingSources;
import org.cudabeans.toolchain.project.FolderClaim;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.toolkit.NvccPaths;
import org.openide.util.NbBundle.Messages;

/** Asks for a folder of sources, and proposes how it is built. */
@Messages({
  "SourcesLabel=&Source Folder:",
  "SourcesBrowse=Br&owse...",
  "SourcesPrompt=Choose the folder that holds your sources or their build file.",
  "WorkingFolderLabel=&Working Folder:",
  "BuildCommandLabel=B&uild Command:",
  "CleanCommandLabel=C&lean Command:",
  "ResultLabel=Build &Result:",
  "SourcesNote=Paths start from the source folder. CudaBeans works out what you leave empty, and"
      + " adds only an nbproject folder.",
  "AlreadyAProject=This is already a CUDA project: use File > Open Project.",
  "# {0} - file name",
  "OtherProjectType=This is a project of another type: it has {0}.",
  "NotWritable=You have no permission to write in this folder.",
  "NoWorkingFolder=The working folder does not exist."
})
final class ExistingSourcesForm implements ProjectForm {
  /** Holds only the user's own values, since the proposal may not be in the fields yet. */
  private record Request(TypedFolder sources, Map<Setting, String> edits)
      implements ProjectRequest {
    @Override
    public Optional<String> problem() {
      try {
        Path folder = sources.find();
        return folderProblem(folder).or(() -> valueProblem(folder));
      } catch (CudaException e) {
        return Optional.ofNullable(e.getMessage());
      }
    }

    private Optional<String> valueProblem(Path folder) {
      return edits.entrySet().stream()
          .flatMap(edit -> edit.getKey().problem(edit.getValue()).stream())
          .findFirst()
          .or(
              () ->
                  new Configured(folder, edits)
                      .path(Setting.BUILD_FOLDER)
                      .filter(working -> !Files.isDirectory(working))
                      .map(missing -> Bundle.NoWorkingFolder()));
    }

    @Override
    public Created create() throws CudaException {
      Path folder = sources.find();
      Map<Setting, String> values = new EnumMap<>(ExistingSources.propose(folder));
      values.putAll(edits);
      ExistingSources.adopt(folder, values);
      return new Created(folder, Optional.empty());
    }
  }

  private final JTextField sources = new JTextField(24);
  private final Map<Setting, JTextField> fields = new EnumMap<>(Setting.class);
  private final LiveCheck reader = new LiveCheck();
  private Map<Setting, String> proposal = Map.of();

  @Override
  public void addTo(FormRows rows, Runnable onEdit) {
    rows.addPathRow(
        Bundle.SourcesLabel(),
        sources,
        Bundle.SourcesBrowse(),
        JFileChooser.DIRECTORIES_ONLY,
        Path.of(""));
    List<String> captions =
        List.of(
            Bundle.WorkingFolderLabel(),
            Bundle.BuildCommandLabel(),
            Bundle.CleanCommandLabel(),
            Bundle.ResultLabel());
    for (int i = 0; i < captions.size(); i++) {
      JTextField field = new JTextField(24);
      fields.put(ExistingSources.FIELDS.get(i), field);
      rows.addRow(captions.get(i), field);
      Edits.follow(field, onEdit);
    }
    rows.addNote(new Paragraph(Bundle.SourcesNote(), 2, 24));
    rows.addFiller();
    Edits.follow(
        sources,
        () -> {
          TypedFolder typed = typedFolder();
          reader.start(() -> propose(typed), this::show);
          onEdit.run();
        });
  }

  @Override
  public ProjectRequest request() {
    return new Request(typedFolder(), edits());
  }

  private TypedFolder typedFolder() {
    return new TypedFolder(sources.getText(), Bundle.SourcesPrompt());
  }

  private Map<Setting, String> edits() {
    Map<Setting, String> edits = new EnumMap<>(Setting.class);
    fields.forEach((setting, field) -> edits.put(setting, field.getText()));
    edits.entrySet().removeIf(edit -> edit.getValue().equals(proposed(edit.getKey())));
    return edits;
  }

  private String proposed(Setting setting) {
    return proposal.getOrDefault(setting, "");
  }

  /** Leaves alone what the user has typed. */
  private void show(Map<Setting, String> fresh) {
    Map<Setting, String> edits = edits();
    proposal = fresh;
    fields.forEach(
        (setting, field) -> {
          if (!edits.containsKey(setting)) {
            field.setText(proposed(setting));
          }
        });
  }

  private static Map<Setting, String> propose(TypedFolder typed) {
    try {
      return ExistingSources.propose(typed.find());
    } catch (CudaException saidInTheErrorLine) {
      return Map.of();
    }
  }

  private static Optional<String> folderProblem(Path folder) {
    if (Files.exists(folder.resolve(ProjectSettings.SHARED_FILE))) {
      return Optional.of(Bundle.AlreadyAProject());
    }
    if (!Files.isWritable(folder)) {
      return Optional.of(Bundle.NotWritable());
    }
    return FolderClaim.otherType(folder)
        .map(Bundle::OtherProjectType)
        .or(() -> NvccPaths.folderProblem(folder));
  }
}
