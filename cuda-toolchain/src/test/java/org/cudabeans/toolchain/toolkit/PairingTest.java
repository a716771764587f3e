package org.cudabeans.toolchain.toolkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.build.BuildOptions;
import org.cudabeans.toolchain.build.Planner;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.CudaProject;
import org.cudabeans.toolchain.project.Target;
import org.cudabeans.toolchain.template.Template;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real nvcc, with real compilers behind scripts. */
class PairingTest {
  @TempDir Path root;
  private Sandbox sandbox;
  private String compiler;

  @BeforeEach
  void installNvcc() throws Exception {
    compiler = Machine.current().program("g++").orElseThrow().toString();
    sandbox = new Sandbox(root).withOnly("gcc", "as", "ld", "rm");
    sandbox.script(
        "bin/nvcc",
        "exec "
            + Shell.quote(Machine.current().program("nvcc").orElseThrow().toString())
            + " \"$@\"");
  }

  private ToolCollection resolve() throws CudaException {
    return new ToolCollections(sandbox.machine()).resolve(ToolChoice.DEFAULT);
  }

  @Test
  void aDefaultCompilerThatIsTooNewGivesWayToOneThatIsAccepted() throws Exception {
    Path tooNew =
        sandbox.script("bin/g++", "exec " + compiler + " -U__GNUC__ -D__GNUC__=99 \"$@\"");
    ToolCollections collections = new ToolCollections(sandbox.machine());
    collections.setHostCompiler(collections.list().get(0), Optional.of(tooNew));
    assertThatThrownBy(this::resolve)
        .hasMessageMatching(
            "CUDA .* accepts g\\+\\+ up to (\\d+), and g\\+\\+ 99.* is newer: .*apt install g\\+\\+-\\1.*");

    collections.setHostCompiler(collections.list().get(0), Optional.empty());
    Path accepted = sandbox.script("bin/g++-12", "exec " + compiler + " \"$@\"");
    assertThat(resolve().hostCompiler().path()).isEqualTo(accepted);
  }

  @Test
  void aLinkToNvccWorksThoughNvccItselfWouldNot() throws Exception {
    sandbox.script("bin/g++", "exec " + compiler + " \"$@\"");
    Path real = resolve().toolkit().binFolder().resolve("nvcc");
    Files.delete(root.resolve("bin/nvcc"));
    Files.createSymbolicLink(root.resolve("bin/nvcc"), real);

    assertThat(resolve().toolkit().nvcc()).isEqualTo(real);
  }

  @Test
  void aProofIsRememberedButAFailureIsNotTheLastWord() throws Exception {
    Path broken = sandbox.write("broken", "");
    Path log = root.resolve("log");
    Path program =
        sandbox.script(
            "bin/g++",
            "case $* in *probe*) echo >>%s; [ -e %s ] && echo 'fatal error: no libc' >&2 && exit 1;; esac; exec %s \"$@\""
                .formatted(log, broken, compiler));
    ToolCollections collections = new ToolCollections(sandbox.machine());
    collections.setHostCompiler(collections.list().get(0), Optional.of(program));
    assertThatThrownBy(this::resolve)
        .hasMessageContaining("cannot build a small test program")
        .hasMessageContaining("no libc");

    Files.delete(broken);
    assertThat(resolve().hostCompiler().path()).isEqualTo(program);
    Files.delete(log);
    resolve();
    assertThat(log).doesNotExist();
  }

  @Test
  void aPairThatWasOnlyAssumedIsStillProvedAndThenKnownToFail() throws Exception {
    sandbox.script("bin/g++", "exec " + compiler + " \"$@\"");
    Path tooNew =
        sandbox.script("new/g++", "exec " + compiler + " -U__GNUC__ -D__GNUC__=99 \"$@\"");
    ToolCollections collections = new ToolCollections(sandbox.machine());
    collections.setHostCompiler(collections.list().get(0), Optional.of(tooNew));

    assertThat(collections.withoutProofs().resolve(ToolChoice.DEFAULT).hostCompiler().version())
        .startsWith("99.");
    assertThatThrownBy(this::resolve).hasMessageContaining("is newer");
    assertThatThrownBy(() -> collections.withoutProofs().resolve(ToolChoice.DEFAULT))
        .hasMessageContaining("is newer");
  }

  @Test
  void everyToolkitOfThisMachineRunsATemplateOnTheEmulator() throws Exception {
    sandbox = new Sandbox(root);
    Workbench workbench = sandbox.workbench();
    CudaProject project = workbench.create(root.resolve("project"), Template.REDUCTION);

    for (ListedCollection collection : sandbox.realToolCollections()) {
      BuildOptions options =
          new BuildOptions(
              Target.EMULATOR,
              Configuration.RELEASE,
              new ToolChoice.At(collection.nvcc()),
              List.of(),
              Optional.empty());
      Planner planner = workbench.planner(project, options, notice -> {});
      assertThat(sandbox.run(planner.build()).output())
          .as(collection.name())
          .contains("Compiling", "Linking");
      assertThat(sandbox.run(List.of(planner.run(List.of()))).output())
          .as(collection.name())
          .endsWith("PASSED\n");
    }
  }
}
