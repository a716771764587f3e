package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.State.CLIPPED;
import static org.cudabeans.application.harness.Widget.State.ENABLED;
import static org.cudabeans.application.harness.Widget.State.FOCUSED;
import static org.cudabeans.application.harness.Widget.button;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.field;
import static org.cudabeans.application.harness.Widget.ofType;
import static org.cudabeans.application.harness.Widget.row;
import static org.cudabeans.application.harness.Widget.text;

import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.cudabeans.application.harness.Widget;
import org.cudabeans.application.harness.Widget.Query;
import org.junit.jupiter.api.Tag;

/**
 * Goes through our windows on a laptop's screen. No caption may be cut off, Tab must reach every
 * control of a dialog, and Escape must close it. Leaves a picture of each in the sandbox.
 */
@Tag("slow")
class DialogsIT {
  private static final Rectangle LAPTOP = new Rectangle(1366, 768);
  private static final Query FOCUS = ofType("JComponent").and(FOCUSED);
  private static final int MAX_TABS = 40;

  private final List<String> faults = new ArrayList<>();
  private Ide ide;
  private Sandbox sandbox;

  @UiTest
  void lightTheme(Ide ide, Sandbox sandbox) throws Exception {
    tour(ide, sandbox, 1, "com.formdev.flatlaf.FlatLightLaf");
    assertThat(colorsIn("debugger")).as("the current line").contains(0xBDE6AA);
  }

  @UiTest
  void darkThemeAtTwiceTheScale(Ide ide, Sandbox sandbox) throws Exception {
    tour(ide, sandbox, 2, "com.formdev.flatlaf.FlatDarkLaf");
    assertThat(colorsIn("debugger")).as("the current line").contains(0x283C26);
  }

  private void tour(Ide ide, Sandbox sandbox, int scale, String theme) throws Exception {
    this.ide = ide;
    this.sandbox = sandbox;
    ide.useScreen(LAPTOP.width * scale, LAPTOP.height * scale);
    sandbox.environment().put("GDK_SCALE", String.valueOf(scale));
    ide.start("--laf", theme);
    ide.find(button("New CUDA Project...").and(FOCUSED));
    inspect("start");
    wizards();
    firstProjectByKeyboard();
    projectDialogs();
    checksAndDebugger();
    windows();
    foreignProject();
    assertThat(faults).isEmpty();
  }

  private void wizards() throws Exception {
    for (String wizard : List.of("CUDA Project", "From SDK Sample", "From Existing Sources")) {
      new ProjectDialogs(ide).startWizard(wizard);
      ide.find(button("Browse..."));
      inspectAndClose(wizard);
    }
  }

  private void firstProjectByKeyboard() throws Exception {
    ide.press("control shift N");
    ide.find(button("Next >").and(ENABLED));
    ide.press("ENTER");
    ide.find(field("Project Name:").and(FOCUSED));
    ide.find(button("Finish").and(ENABLED));
    ide.press("ENTER");
    ide.find(editor().containing("vectorAdd").and(FOCUSED));
    ide.find(button("emu=1").and(ENABLED));
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("PASSED");
    inspect("first run");
  }

  private void projectDialogs() throws Exception {
    for (String page : List.of("Build", "Commands", "Run")) {
      ide.menu("File", "Project Properties");
      ide.click(row(page));
      ide.find(row(page).and(Widget.State.SELECTED));
      ide.find(ofType("JComboBox").named("Configuration:"));
      inspectAndClose(page + " properties");
    }
    for (String action : List.of("Rename...", "Move...", "Copy...")) {
      new ProjectDialogs(ide).contextMenu("CudaProject1", action);
      ide.find(field("Project Name:"));
      inspectAndClose(action.replace("...", ""));
    }
    ide.menu("Tools", "Options");
    ide.click(ofType("JLabel").named("CUDA"));
    // NetBeans' search field, which has the focus now, keeps Tab for itself.
    ide.find(ofType("Row").containing("(default)"));
    ide.until(
        "the list's mnemonic",
        () -> {
          ide.press("alt T");
          return ide.peek(ofType("JList").and(FOCUSED)).isPresent();
        });
    inspectAndClose("options");
    HostIT.cudabeans(sandbox, "hosts", "cluster", "--slurm");
    ide.menu("Run", "Run On", "Add or Edit Hosts...");
    ide.click(row("cluster"));
    ide.find(ofType("JList").and(FOCUSED));
    inspectAndClose("hosts");
    ide.menu("Tools", "Check CUDA Setup");
    ide.find(button("Check Again").and(ENABLED));
    inspectAndClose("doctor");
    ide.menu("Help", "About");
    ide.find(text("Product Version"));
    inspectAndClose("about");
  }

  private void windows() throws Exception {
    ide.menu("Window", "Kernels");
    ide.find(text("1 kernel in"));
    inspect("kernels");
    ide.focus(editor());
    ide.menu("Source", "View PTX");
    ide.find(field("PTX").containing("add.f32"));
    inspect("ptx");
    ide.menu("Window", "GPU Properties");
    ide.find(row("Warp size | 32"));
    inspect("gpu");
  }

  private void checksAndDebugger() throws Exception {
    Path source = sandbox.folder().resolve("CudaBeansProjects/CudaProject1/vector_add.cu");
    Files.writeString(source, Files.readString(source).replace("(i < n)", "(i <= n)"));
    ide.focus(editor());
    ide.press("alt shift F6");
    ide.click(ofType("Row").containing("out-of-bounds"));
    ide.find(editor().containing("(i <= n)"));
    inspect("findings");
    ide.clickText(editor(), "blockIdx.x");
    ide.press("control F8");
    ide.press("control shift F8");
    ide.find(field("Condition:"));
    inspectAndClose("breakpoint");
    ide.press("control F5");
    ide.find(field("Thread:").containing("(0,0,0)"));
    ide.find(row("31 | 31"));
    inspect("debugger");
    ide.press("shift F5");
    ide.awaitGone(field("Thread:"));
  }

  private void foreignProject() throws Exception {
    Path project = Files.createDirectory(sandbox.folder().resolve("pair"));
    for (String program : List.of("one.cu", "two.cu")) {
      Files.writeString(project.resolve(program), "int main() {}\n");
    }
    new ProjectDialogs(ide).open(project);
    ide.click(row("pair"));
    ide.press("F6");
    ide.find(button("Trust Project"));
    inspectDialog("trust");
    ide.click(button("Trust Project"));
    ide.find(row("two"));
    inspectAndClose("programs");
  }

  private void inspectAndClose(String name) throws Exception {
    String title = inspectDialog(name);
    Query dialog = new Query(title, widget -> widget.window().equals(title));
    // The first Escape may only close a tool tip.
    ide.until(
        title + " to close",
        () -> {
          ide.press("ESCAPE");
          return ide.peek(dialog).isEmpty();
        });
  }

  private String inspectDialog(String name) throws Exception {
    String title =
        ide.find(new Query("a dialog", FOCUS.test().and(w -> !w.window().endsWith("CudaBeans"))))
            .window();
    inspect(name);
    Set<Integer> reached = new HashSet<>();
    for (int tab = 0; tab < MAX_TABS; tab++) {
      reached.add(ide.find(FOCUS).id());
      ide.press("TAB");
    }
    for (Widget widget : ide.widgets()) {
      if (widget.window().equals(title) && isControl(widget) && !reached.contains(widget.id())) {
        faults.add(name + ": Tab does not reach " + widget.name());
      }
    }
    return title;
  }

  private static boolean isControl(Widget widget) {
    boolean input =
        Stream.of("JButton", "JCheckBox", "JComboBox", "JList").anyMatch(widget.types()::contains);
    return widget.is(ENABLED)
        && !widget.name().isEmpty()
        && (input || widget.is(Widget.State.EDITABLE));
  }

  private Set<Integer> colorsIn(String name) throws Exception {
    BufferedImage picture = ImageIO.read(sandbox.folder().resolve(name + ".png").toFile());
    int width = picture.getWidth();
    return IntStream.of(picture.getRGB(0, 0, width, picture.getHeight(), null, 0, width))
        .mapToObj(color -> color & 0xFFFFFF)
        .collect(Collectors.toSet());
  }

  private void inspect(String name) throws Exception {
    ide.photograph(sandbox.folder().resolve(name + ".png"));
    for (Widget widget : ide.widgets()) {
      boolean shown = !widget.name().isBlank() && !widget.bounds().isEmpty();
      // NetBeans squeezes this icon into the corner of the debugger's tables.
      shown &= !widget.name().equals("Change Visible Columns");
      if (shown && (widget.is(CLIPPED) || !LAPTOP.contains(widget.bounds()))) {
        faults.add(name + ": cut off: " + widget.name());
      }
    }
  }
}
