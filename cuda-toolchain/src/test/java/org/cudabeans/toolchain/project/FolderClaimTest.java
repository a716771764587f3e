package org.cudabeans.toolchain.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.toolkit.ToolChoice;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderClaimTest {
  @TempDir Path root;

  /** Each file is NAME or NAME=CONTENT, and the folder in question is p. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "p/a.cu|true|SOURCES",
        "p/src/A.CU|true|SOURCES",
        "p/GNUmakefile;p/x/y/a.cu|true|MAKE",
        "p/makefile=all: $(NVCC)|true|MAKE",
        "p/CMakeLists.txt=PROJECT (a CUDA)|true|CMAKE",
        "p/CMakeLists.txt=project(a);p/Makefile=# CMAKE generated;p/a.cu|true|CMAKE",
        "p/CMakeLists.txt=project(a);p/Makefile;p/a.cu|true|MAKE",
        "p/Makefile=# no nvcc here;p/a.c|false|MAKE",
        "p/a.cu;p/pom.xml|false|SOURCES",
        "p/a.cu;p/Makefile;p/nbproject/project.xml|false|MAKE",
        "p/deep/er/a.cu|false|SOURCES",
        "Makefile;p/a.cu|false|SOURCES",
        "CMakeLists.txt=project(a);p/CMakeLists.txt=add_library(k a.cu);p/a.cu|false|SOURCES",
        "p/Makefile=nvcc;p/CMakeFiles/id.cu|false|MAKE"
      })
  void claimsOnlyFoldersThatHoldCudaAndBelongToNobodyElse(
      String files, boolean claimed, ProjectKind kind) throws Exception {
    for (String file : files.split(";")) {
      String[] parts = (file + "=").split("=", -1);
      new Sandbox(root).write(parts[0], parts[1]);
    }
    assertThat(FolderClaim.claims(root.resolve("p"))).isEqualTo(claimed);
    assertThat(ProjectKind.of(root.resolve("p"))).isEqualTo(kind);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Makefile", "CMakeLists.txt"})
  void openingAFolderExecutesNothingFromIt(String buildFile) throws Exception {
    Sandbox sandbox = new Sandbox(root);
    String touch = "touch " + root.resolve("ran");
    sandbox.write(
        "p/" + buildFile,
        "X := $(shell %s)\nproject(a CUDA)\nexecute_process(COMMAND %s)\n".formatted(touch, touch));
    sandbox.script("p/nvcc", touch);
    sandbox.write("p/" + ProjectSettings.PRIVATE_FILE, "nvcc=nvcc\n");
    Path folder = root.resolve("p");
    Workbench workbench = sandbox.workbench();

    assertThat(CudaProject.isProject(folder)).isTrue();
    CudaProject project = CudaProject.open(folder, root);
    ExistingSources.propose(folder);
    assertThat(
            workbench
                .toolCollections()
                .vanished(project.tools(Configuration.RELEASE, ToolChoice.DEFAULT)))
        .isEmpty();
    assertThat(
            workbench
                .planner(
                    project, new BuildOptions(Target.EMULATOR, Configuration.RELEASE), notice -> {})
                .programs())
        .isEmpty();

    assertThat(root.resolve("ran")).doesNotExist();
    assertThat(workbench.trust().covers(folder)).isFalse();
  }

  @Test
  void theWizardsProposalIsStoredOnlyWhereItWasEdited() throws Exception {
    Path folder =
        new Sandbox(root)
            .write("p/Makefile", "all: solver\nsolver: a.o\n\tnvcc -o $@ $^\n")
            .getParent();
    Map<Setting, String> proposal = ExistingSources.propose(folder);
    assertThat(proposal.values()).containsExactly(".", "make", "make clean", "solver");

    assertThat(ExistingSources.adopt(folder, proposal).configured(Configuration.RELEASE).values())
        .isEmpty();
    proposal.put(Setting.BUILD_COMMAND, "make -j4 solver");
    assertThat(ExistingSources.adopt(folder, proposal).configured(Configuration.RELEASE).values())
        .isEqualTo(Map.of(Setting.BUILD_COMMAND, "make -j4 solver"));
  }
}
