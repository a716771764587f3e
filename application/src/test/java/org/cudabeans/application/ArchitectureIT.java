package org.cudabeans.application;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.cudabeans.application.harness.Sandbox;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The rules between modules, checked on the jars that ship. */
class ArchitectureIT {
  private static final String PROBE_MAIN = "org.cudabeans.toolchain.device.DriverQuery";
  private static final Map<String, Attributes> MODULES = new HashMap<>();
  private static final List<JarFile> OURS = new ArrayList<>();
  private static JavaClasses classes;

  @BeforeAll
  static void readModules() throws IOException {
    try (Stream<Path> files = Files.walk(Sandbox.INSTALLATION, 3)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".jar")).toList()) {
        readModule(file);
      }
    }
    classes = new ClassFileImporter().importJars(OURS);
  }

  private static void readModule(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      Attributes manifest =
          jar.getManifest() == null ? new Attributes() : jar.getManifest().getMainAttributes();
      String name = manifest.getValue("OpenIDE-Module");
      if (name != null) {
        MODULES.put(codeName(name), manifest);
      }
    }
    if (file.getFileName().toString().startsWith("org-cudabeans-")) {
      OURS.add(new JarFile(file.toFile()));
    }
  }

  @AfterAll
  static void closeJars() throws IOException {
    for (JarFile jar : OURS) {
      jar.close();
    }
  }

  @Test
  void logicKnowsNeitherNetBeansNorSwing() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "org.cudabeans.emulator..", "org.cudabeans.toolchain..", "org.cudabeans.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.netbeans..", "org.openide..", "javax.swing..", "java.awt..")
        .check(classes);
  }

  @Test
  void ideModulesUseNoReflection() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "org.cudabeans.emulator..", "org.cudabeans.toolchain..", "org.cudabeans.cli..")
        .should()
        .accessClassesThat()
        .haveNameMatching("java\\.lang\\.(reflect\\..*|invoke\\.MethodHandle.*)")
        .orShould()
        .callMethod(Class.class, "forName", String.class)
        .orShould()
        .accessClassesThat()
        .areAssignableTo(ClassLoader.class)
        .check(classes);
  }

  /** NetBeans then keeps us to the public packages of those modules. */
  @Test
  void modulesHaveNoFriendOrImplementationDependencies() {
    List<String> dependencies = new ArrayList<>();
    MODULES.forEach(
        (name, manifest) -> {
          String declared = manifest.getValue("OpenIDE-Module-Module-Dependencies");
          if (name.startsWith("org.cudabeans.") && declared != null) {
            dependencies.addAll(List.of(declared.split(",\\s*")));
          }
        });
    assertThat(dependencies)
        .isNotEmpty()
        .noneMatch(dependency -> dependency.contains("="))
        .noneMatch(
            dependency ->
                MODULES.get(codeName(dependency)).getValue("OpenIDE-Module-Friends") != null);
  }

  @Test
  void onlyTheChildJvmLoadsJCuda() {
    assertThat(classes.contain(PROBE_MAIN)).isTrue();
    String probe = PROBE_MAIN + "(\\$.*)?";
    noClasses()
        .that()
        .haveNameNotMatching(probe)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jcuda..", "org.jcuda..")
        .orShould()
        .dependOnClassesThat()
        .haveNameMatching(probe)
        .check(classes);
  }

  private static String codeName(String dependency) {
    return dependency.strip().replaceFirst("[/\\s>=].*", "");
  }
}
