package org.cudabeans.toolchain.host;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.cudabeans.emulator.EmulatorRuntime;

/** Where the running CudaBeans is, so that child JVMs can be started on the same code. */
public record Installation(Path java, List<Path> classPath) {
  public static Installation current() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    List<Path> classPath = new ArrayList<>();
    if (Installation.class.getClassLoader().equals(ClassLoader.getSystemClassLoader())) {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
        classPath.add(Path.of(entry).toAbsolutePath().normalize());
      }
    } else {
      // Inside NetBeans. A module's manifest names its libraries.
      classPath.add(moduleJar(Installation.class));
      classPath.add(moduleJar(EmulatorRuntime.class));
    }
    return new Installation(java, List.copyOf(classPath));
  }

  public static String version() {
    return Resources.text(Installation.class, "version.txt").strip();
  }

  private static Path moduleJar(Class<?> member) {
    String location = member.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(location.replaceFirst("^jar:(.*)!/$", "$1")));
  }

  /** The start of a command line; JVM options and a main class may follow. */
  public List<String> javaCommand() {
    List<String> entries = classPath.stream().map(Path::toString).toList();
    return List.of(java.toString(), "-cp", String.join(File.pathSeparator, entries));
  }

  /** The command line of a short-lived JVM, tuned to start quickly. */
  public List<String> childCommand(List<String> jvmOptions, String mainClass) {
    List<String> command = new ArrayList<>(javaCommand());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    command.addAll(jvmOptions);
    command.add(mainClass);
    return command;
  }
}
