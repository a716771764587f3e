package org.cudabeans.application;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.cudabeans.application.harness.Sandbox;

/** A NetBeans of the assembled clusters, without our modules and branding. */
record PlainNetBeans(Path folder) {
  private static final List<String> PARTS = List.of("etc", "platform", "ide", "extra");

  /** A stock NetBeans adds the "cudabeans" cluster to its list when the plugin asks for it. */
  private static final String LAUNCHER =
      """
      #!/bin/sh
      install=$(dirname "$0")
      . "$install/etc/cudabeans.conf"
      exec "$install/platform/lib/nbexec" --jdkhome "$JAVA_HOME" \\
        --clusters "$install/ide:$install/extra:$install/cudabeans" \\
        --userdir "$XDG_CONFIG_HOME/cudabeans/ide" --cachedir "$XDG_CACHE_HOME/cudabeans/ide" \\
        --laf com.formdev.flatlaf.FlatLightLaf $default_options "$@"
      """;

  static PlainNetBeans assemble(Sandbox sandbox, String name)
      throws IOException, InterruptedException {
    PlainNetBeans netbeans =
        new PlainNetBeans(Files.createDirectory(sandbox.folder().resolve(name)));
    for (String part : PARTS) {
      netbeans.copyIn(sandbox, part);
    }
    Files.writeString(netbeans.launcher(), LAUNCHER);
    assertThat(netbeans.launcher().toFile().setExecutable(true)).isTrue();
    return netbeans;
  }

  Path launcher() {
    return folder.resolve("netbeans");
  }

  /** Copies a folder of the assembled IDE. */
  void copyIn(Sandbox sandbox, String part) throws IOException, InterruptedException {
    Sandbox.Result copied =
        sandbox.run(folder, "cp", "-a", Sandbox.INSTALLATION.resolve(part).toString(), ".");
    assertThat(copied.status()).as(copied.output()).isZero();
  }
}
