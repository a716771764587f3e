package org.cudabeans.application.harness;

import java.awt.Dimension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private X display with a window manager, without which no window gets the focus. */
record Desktop(String display, Process server, Process windowManager) implements AutoCloseable {
  static Desktop start(Path folder, Dimension screen) throws IOException {
    Process server =
        new ProcessBuilder(
                "Xvfb",
                "-displayfd",
                "1",
                "-screen",
                "0",
                screen.width + "x" + screen.height + "x24",
                "-nolisten",
                "tcp",
                "-noreset")
            .redirectError(folder.resolve("xvfb.log").toFile())
            .start();
    try {
      String number = server.inputReader().readLine();
      if (number == null) {
        throw new IOException("Xvfb failed: " + Files.readString(folder.resolve("xvfb.log")));
      }
      return new Desktop(":" + number, server, startWindowManager(":" + number, folder));
    } catch (IOException e) {
      server.destroy();
      throw e;
    }
  }

  private static Process startWindowManager(String display, Path folder) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("openbox", "--sm-disable", "--startup", "echo ready")
            .redirectError(folder.resolve("openbox.log").toFile());
    builder.environment().put("DISPLAY", display);
    builder.environment().put("XDG_CONFIG_HOME", folder.resolve("openbox").toString());
    builder.environment().put("XDG_CACHE_HOME", folder.resolve("openbox").toString());
    Process windowManager = builder.start();
    if (windowManager.inputReader().lines().noneMatch("ready"::equals)) {
      throw new IOException("openbox failed: " + Files.readString(folder.resolve("openbox.log")));
    }
    return windowManager;
  }

  @Override
  public void close() {
    windowManager.destroy();
    server.destroy();
  }
}
