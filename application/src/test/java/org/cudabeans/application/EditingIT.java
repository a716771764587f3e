package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cudabeans.application.harness.Widget.editor;
import static org.cudabeans.application.harness.Widget.text;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.cudabeans.application.harness.Ide;
import org.cudabeans.application.harness.Sandbox;
import org.cudabeans.application.harness.UiTest;
import org.junit.jupiter.api.Tag;

/** What the editor does without a language server. */
class EditingIT {
  @UiTest
  void indentsPairsCommentsAndExpandsTemplates(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("demo", "");
    Files.writeString(project.resolve("rules.mk"), "all: a");
    Files.writeString(project.resolve("flags.cmake"), "set(A ON \"${B}\")");
    ide.startOn(project, "main.cu");

    coloursAWordAsItIsTyped(ide, sandbox);

    ide.type("void f(int a[2]) {");
    ide.press("ENTER");
    ide.type("puts(\"{(\"); // {");
    ide.press("ENTER");
    ide.type("if (a)");
    ide.press("ENTER");
    ide.type("g(");
    ide.press("BACK_SPACE");
    ide.type("++;");
    ide.press("ENTER");
    ide.type("forg");
    ide.press("TAB");
    ide.find(editor().containing("gridDim"));
    ide.type("k");
    ide.press("ENTER");
    ide.press("ENTER");
    ide.type("x;");
    ide.press("control SLASH");
    assertThat(ide.find(editor().containing("//        x;")).text())
        .isEqualTo(
            """
            void f(int a[2]) {
                puts("{("); // {
                if (a)
                    g++;
                for (int k = blockIdx.x * blockDim.x + threadIdx.x; k < n; k += gridDim.x * blockDim.x) {
            //        x;
                }
            }""");

    ide.press("control END");
    ide.press("control OPEN_BRACKET");
    ide.find(text("1:19"));
    ide.press("control END");
    ide.press("BACK_SPACE");
    ide.type("    }");
    ide.find(editor().containing("    }\n}"));
    // Already in its column, where the LSP client would miscount the braces in the comment.
    ide.press("BACK_SPACE");
    ide.type("}");
    ide.press("control S");

    ProjectTree.open(ide, "demo", "rules.mk");
    ide.focus(editor().containing("all: a"));
    ide.press("ENTER");
    ide.type("cc a");
    ide.press("ENTER");
    ide.type("cc b");
    ide.press("control SLASH");
    ide.find(editor().containing("all: a\n\tcc a\n#\tcc b"));
    ide.press("control S");

    ProjectTree.open(ide, "demo", "flags.cmake");
    ide.focus(editor().containing("set(A"));
    ide.press("control SLASH");
    ide.find(editor().containing("#set(A"));
    ide.press("control S");
    ProjectTree.open(ide, "demo", "main.cu");
    assertThat(ide.find(editor().containing("void f")).text()).endsWith("    }\n}");
  }

  @Tag("slow")
  @UiTest
  void templatesMakeAProgramThatRuns(Ide ide, Sandbox sandbox) throws Exception {
    Path project = sandbox.newProject("demo", "#include <cstdio>\n#include <cstdlib>\n");
    ide.startOn(project, "main.cu");
    ide.press("control END");
    expand(ide, "kern", "__global__", 4);
    ide.type("data[i] = i;");
    ide.press("control END");
    ide.press("ENTER");
    ide.type("int main() {");
    ide.press("ENTER");
    ide.type("int n = 9; float *data = nullptr;");
    ide.press("ENTER");
    expand(ide, "launch", "<<<", 4);
    ide.press("ENTER");
    expand(ide, "chk", "EXIT_FAILURE", 1);
    assertThat(ide.awaitEnd(ide.startJob("F6"))).contains("illegal memory access", "exit status 1");
  }

  private static void coloursAWordAsItIsTyped(Ide ide, Sandbox sandbox) throws Exception {
    long before = purplePixels(ide, sandbox);
    ide.type("threadIdx");
    ide.until("the word's colour", () -> purplePixels(ide, sandbox) > before + 50);
    ide.press("control A");
    ide.press("DELETE");
  }

  private static long purplePixels(Ide ide, Sandbox sandbox) throws Exception {
    Path file = sandbox.folder().resolve("colors.png");
    ide.photograph(file);
    BufferedImage screen = ImageIO.read(file.toFile());
    int width = screen.getWidth();
    return Arrays.stream(screen.getRGB(0, 0, width, screen.getHeight(), null, 0, width))
        .mapToObj(Color::new)
        .filter(pixel -> Math.min(pixel.getRed(), pixel.getBlue()) > pixel.getGreen() + 40)
        .count();
  }

  private static void expand(Ide ide, String abbreviation, String result, int fields)
      throws Exception {
    ide.type(abbreviation);
    ide.press("TAB");
    ide.find(editor().containing(result));
    for (int i = 0; i < fields; i++) {
      ide.press("ENTER");
    }
  }
}
