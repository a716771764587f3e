package org.cudabeans.support.wizard;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.prefs.Preferences;
import javax.swing.JFileChooser;
import javax.swing.JList;
import javax.swing.JTextField;
import javax.swing.ListSelectionModel;
import org.cudabeans.support.ui.Edits;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.LiveCheck;
import org.cudabeans.support.ui.Place;
import org.cudabeans.support.ui.PlaceFields;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.project.ProjectFiles;
import org.cudabeans.toolchain.project.SourceText;
import org.cudabeans.toolchain.sample.Sample;
import org.openide.util.NbBundle.Messages;
import org.openide.util.NbPreferences;

/** Asks for a copy of NVIDIA's samples, one sample in it, and a place. */
@Messages({
  "SdkLabel=&SDK Folder:",
  "SdkBrowse=B&rowse...",
  "SdkPrompt=Choose the top folder of cuda-samples or of the classic CUDA SDK.",
  "SdkReading=Looking for samples...",
  "FilterLabel=F&ilter:",
  "SamplesLabel=Sa&mple:",
  "NoSampleMatches=No sample matches the filter.",
  "NoSampleChosen=Choose a sample."
})
final class SampleForm implements ProjectForm {
  private static final String LAST_SDK = "lastSdkFolder";

  /** The samples of a folder, or why there are none. */
  private record Listing(List<Sample> samples, String problem) {}

  private record Request(String sdk, Optional<Sample> sample, String whyNone, Place place)
      implements ProjectRequest {
    @Override
    public Optional<String> problem() {
      return sample.isEmpty() ? Optional.of(whyNone) : place.problem();
    }

    @Override
    public Created create() throws CudaException {
      Path folder = place.folder();
      Workbench.shared().create(folder, sample.orElseThrow());
      preferences().put(LAST_SDK, sdk);
      return new Created(folder, mainSource(folder));
    }
  }

  private final JTextField sdk = new JTextField(24);
  private final JTextField filter = new JTextField(24);
  private final JList<Sample> samples = new JList<>();
  private final PlaceFields place = new PlaceFields();
  private final LiveCheck reader = new LiveCheck();
  private Listing listing = new Listing(List.of(), Bundle.SdkPrompt());
  private Runnable onEdit = () -> {};

  @Override
  public void addTo(FormRows rows, Runnable edited) {
    onEdit = edited;
    samples.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    samples.setVisibleRowCount(5);
    samples.setCellRenderer(new TextRows<>(SampleForm::caption));
    rows.addPathRow(
        Bundle.SdkLabel(), sdk, Bundle.SdkBrowse(), JFileChooser.DIRECTORIES_ONLY, Path.of(""));
    rows.addRow(Bundle.FilterLabel(), filter);
    rows.addTallRow(Bundle.SamplesLabel(), samples, 1);
    place.addTo(rows, edited);
    Edits.follow(sdk, this::readSamples);
    Edits.follow(filter, () -> show(listing));
    samples.addListSelectionListener(event -> edited.run());
    new LiveCheck().start(Place::suggestion, place::fillBlanks);
    reader.start(() -> preferences().get(LAST_SDK, ""), sdk::setText);
  }

  @Override
  public ProjectRequest request() {
    String whyNone = listing.problem();
    if (!listing.samples().isEmpty()) {
      boolean shown = samples.getModel().getSize() > 0;
      whyNone = shown ? Bundle.NoSampleChosen() : Bundle.NoSampleMatches();
    }
    return new Request(
        sdk.getText(), Optional.ofNullable(samples.getSelectedValue()), whyNone, place.place());
  }

  private void readSamples() {
    TypedFolder root = new TypedFolder(sdk.getText(), Bundle.SdkPrompt());
    show(new Listing(List.of(), Bundle.SdkReading()));
    reader.start(() -> read(root), this::show);
  }

  private static Listing read(TypedFolder root) {
    try {
      return new Listing(Sample.in(root.find()), "");
    } catch (CudaException e) {
      return new Listing(List.of(), String.valueOf(e.getMessage()));
    }
  }

  /** Keeps the selection if it still matches; else takes the first, which is "template". */
  private void show(Listing found) {
    listing = found;
    String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
    List<Sample> matches =
        found.samples().stream()
            .filter(sample -> caption(sample).toLowerCase(Locale.ROOT).contains(wanted))
            .toList();
    int kept = samples.isSelectionEmpty() ? -1 : matches.indexOf(samples.getSelectedValue());
    samples.setListData(matches.toArray(Sample[]::new));
    if (!matches.isEmpty()) {
      samples.setSelectedValue(matches.get(Math.max(kept, 0)), true);
    }
    onEdit.run();
  }

  private static String caption(Sample sample) {
    return sample.group().isEmpty() ? sample.name() : sample.name() + " (" + sample.group() + ")";
  }

  private static Optional<Path> mainSource(Path folder) throws CudaException {
    return ProjectFiles.sources(folder, subfolder -> false).stream()
        .filter(ProjectFiles::isUnit)
        .sorted(Comparator.comparing(Path::getNameCount))
        .filter(source -> SourceText.read(source).hasMain())
        .findFirst();
  }

  private static Preferences preferences() {
    return NbPreferences.forModule(SampleForm.class);
  }
}
