package org.cudabeans.support.properties;

import static javax.swing.JFileChooser.DIRECTORIES_ONLY;
import static javax.swing.JFileChooser.FILES_AND_DIRECTORIES;
import static javax.swing.JFileChooser.FILES_ONLY;

import java.awt.EventQueue;
import java.util.List;
import java.util.function.Consumer;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.CMakePresets;
import org.cudabeans.toolchain.device.Device;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.project.Setting;
import org.cudabeans.toolchain.toolkit.ListedCollection;
import org.openide.util.NbBundle.Messages;
import org.openide.util.RequestProcessor;

/** Which setting goes on which page, with what caption and choices. */
@Messages({"Yes=Yes", "No=No", "Browse=Br&owse...", "TheBuildsOwn=as the build has it"})
record Pages(Draft draft, CudaProject project, ProjectKind kind, BuildOptions options) {
  private static final RequestProcessor LOOKUPS = new RequestProcessor(Pages.class.getName(), 4);

  @Messages({
    "ToolsLabel=&Tool Collection:",
    "ToolsDefault=as in Tools > Options > CUDA",
    "NvccLabel=Alternate &nvcc:",
    "NvccHint=A path, used in place of the collection",
    "ArchitecturesLabel=&Architectures:",
    "ArchitecturesHint=native, or a list such as sm_75 sm_86",
    "WordSizeLabel=32 or 64 &Bit:",
    "Bits64=64 bit",
    "Bits32=32 bit (removed in CUDA 12.0)",
    "StandardLabel=C++ &Standard:",
    "IncludesLabel=&Include Folders:",
    "IncludesHint=Such as include \"../my headers\"",
    "DefinesLabel=&Defines:",
    "DefinesHint=Such as NDEBUG TILE=16",
    "LibrariesLabel=&Libraries:",
    "LibrariesHint=Such as cublas -L/opt/lib",
    "FlagsLabel=E&xtra nvcc Flags:",
    "FlagsHint=Such as --use_fast_math",
    "SeparableLabel=Se&parable Compilation:",
    "SeparableOn=Yes (-rdc=true)",
    "SeparableOff=Only if the build asks for it",
    "PresetLabel=C&Make Preset:",
    "PresetDefault=the one that suits the configuration",
    "NoPreset=No preset"
  })
  Page build() {
    Page page = new Page(draft, project.folder());
    offerLater(
        page.choice(Setting.TOOL_COLLECTION, Bundle.ToolsLabel(), Bundle.ToolsDefault()),
        () ->
            Workbench.shared().toolCollections().list().stream()
                .map(ListedCollection::name)
                .toList());
    page.path(
        Setting.NVCC,
        Bundle.NvccLabel(),
        Bundle.NvccHint(),
        Bundle.Browse(),
        FILES_AND_DIRECTORIES);
    page.text(Setting.ARCHITECTURES, Bundle.ArchitecturesLabel(), Bundle.ArchitecturesHint());
    page.choice(Setting.WORD_SIZE, Bundle.WordSizeLabel(), Bundle.Bits64())
        .offer("64", Bundle.Bits64())
        .offer("32", Bundle.Bits32());
    page.choice(Setting.STANDARD, Bundle.StandardLabel(), Bundle.TheBuildsOwn())
        .offer(List.of("c++11", "c++14", "c++17", "c++20"));
    page.text(Setting.INCLUDES, Bundle.IncludesLabel(), Bundle.IncludesHint());
    page.text(Setting.DEFINES, Bundle.DefinesLabel(), Bundle.DefinesHint());
    page.text(Setting.LIBRARIES, Bundle.LibrariesLabel(), Bundle.LibrariesHint());
    page.text(Setting.NVCC_FLAGS, Bundle.FlagsLabel(), Bundle.FlagsHint());
    page.choice(Setting.SEPARABLE_COMPILATION, Bundle.SeparableLabel(), Bundle.TheBuildsOwn())
        .offer("true", Bundle.SeparableOn())
        .offer("false", Bundle.SeparableOff());
    Choice presets =
        page.choice(Setting.CMAKE_PRESET, Bundle.PresetLabel(), Bundle.PresetDefault());
    presets.offer("none", Bundle.NoPreset()).box().setEnabled(kind == ProjectKind.CMAKE);
    offerLater(presets, () -> CMakePresets.names(project.folder(), Workbench.shared().here()));
    page.form().addFiller();
    return page;
  }

  @Messages({
    "FolderLabel=&Working Folder:",
    "FolderHint=The project's folder",
    "BuildCommandLabel=&Build Command:",
    "CleanCommandLabel=C&lean Command:",
    "# {0} - kind of project",
    "CommandHint=The usual one ({0})",
    "ResultLabel=Build &Result:",
    "ResultHint=The program that the build links",
    "BrowseResult=Brow&se..."
  })
  Page commands() {
    Page page = new Page(draft, project.folder());
    String usual = Bundle.CommandHint(kind.displayName());
    addFolder(page, Setting.BUILD_FOLDER);
    page.text(Setting.BUILD_COMMAND, Bundle.BuildCommandLabel(), usual);
    page.text(Setting.CLEAN_COMMAND, Bundle.CleanCommandLabel(), usual);
    page.path(
        Setting.BUILD_RESULT,
        Bundle.ResultLabel(),
        Bundle.ResultHint(),
        Bundle.BrowseResult(),
        FILES_ONLY);
    page.form().addFiller();
    return page;
  }

  @Messages({
    "TargetLabel=&Target:",
    "TargetDefault=the only program, or ask",
    "ArgumentsLabel=&Arguments:",
    "ArgumentsHint=Quoted as in a shell",
    "DeviceLabel=&Device:",
    "DeviceDefault=all GPUs",
    "BuildFirstLabel=&Build First:",
    "ConsoleLabel=Con&sole:",
    "OutputWindow=Output window",
    "ExternalTerminal=External terminal",
    "EnvironmentLabel=&Environment:",
    "EnvironmentHint=Lines such as PATH=/opt/bin:$PATH"
  })
  Page run() {
    Page page = new Page(draft, project.folder());
    offerLater(
        page.choice(Setting.PROGRAM, Bundle.TargetLabel(), Bundle.TargetDefault()),
        () -> List.copyOf(Workbench.shared().planner(project, options, notice -> {}).programs()));
    page.text(Setting.ARGUMENTS, Bundle.ArgumentsLabel(), Bundle.ArgumentsHint());
    addFolder(page, Setting.RUN_FOLDER);
    offerGpusLater(page.choice(Setting.DEVICE, Bundle.DeviceLabel(), Bundle.DeviceDefault()));
    page.choice(Setting.BUILD_FIRST, Bundle.BuildFirstLabel(), Bundle.Yes())
        .offer("true", Bundle.Yes())
        .offer("false", Bundle.No());
    page.choice(Setting.EXTERNAL_TERMINAL, Bundle.ConsoleLabel(), Bundle.OutputWindow())
        .offer("false", Bundle.OutputWindow())
        .offer("true", Bundle.ExternalTerminal());
    page.lines(Setting.ENVIRONMENT, Bundle.EnvironmentLabel(), Bundle.EnvironmentHint());
    new SearchPaths(draft, project.folder(), options.target()).addTo(page.form());
    return page;
  }

  private static void addFolder(Page page, Setting setting) {
    page.path(
        setting, Bundle.FolderLabel(), Bundle.FolderHint(), Bundle.Browse(), DIRECTORIES_ONLY);
  }

  private static void offerLater(Choice choice, Listing<String> values) {
    lookUp(choice, values, value -> choice.offer(value, value));
  }

  private static void offerGpusLater(Choice choice) {
    lookUp(
        choice,
        () ->
            Workbench.shared().gpus().report() instanceof GpuReport.Found found
                ? found.devices()
                : List.<Device>of(),
        gpu -> choice.offer(gpu.uuid(), gpu.ordinal() + ": " + gpu.name()));
  }

  private interface Listing<T> {
    List<T> read() throws CudaException;
  }

  @Messages({"# {0} - cause", "NoList=The list is incomplete: {0}"})
  private static <T> void lookUp(Choice choice, Listing<T> listing, Consumer<T> offer) {
    LOOKUPS.execute(
        () -> {
          try {
            List<T> found = listing.read();
            EventQueue.invokeLater(() -> found.forEach(offer));
          } catch (CudaException e) {
            String cause = Bundle.NoList(String.valueOf(e.getMessage()));
            EventQueue.invokeLater(() -> choice.box().setToolTipText(cause));
          }
        });
  }
}
