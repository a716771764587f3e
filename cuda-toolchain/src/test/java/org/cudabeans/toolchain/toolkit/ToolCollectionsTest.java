package org.cudabeans.toolchain.toolkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Sandbox;
import org.cudabeans.toolchain.project.Configuration;
import org.cudabeans.toolchain.project.ProjectSettings;
import org.cudabeans.toolchain.store.Folders;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ToolCollectionsTest {
  @TempDir Path root;
  private Sandbox sandbox;
  private Layouts layouts;
  private ToolCollections collections;

  @BeforeEach
  void installTwo() throws Exception {
    sandbox = new Sandbox(root).withOnly("g++", "gcc");
    layouts = new Layouts(sandbox);
    layouts.toolkit("usr/local/cuda-13.0", "13.0");
    layouts.toolkit("usr/local/cuda-12.9", "12.9");
    collections = new ToolCollections(sandbox.machine());
  }

  private String release(ToolChoice choice) throws CudaException {
    return collections.resolve(choice).toolkit().release().toString();
  }

  private List<String> names() throws CudaException {
    return new ToolCollections(sandbox.machine())
        .rescan().stream().map(ListedCollection::name).toList();
  }

  @Test
  void aDraftChangesNothingUntilItIsSaved() throws Exception {
    CollectionDraft draft = new CollectionDraft(sandbox.machine());
    draft.collections().remove(collections.named("CUDA 13.0"));
    assertThat(draft.collections().list()).hasSize(1);
    assertThat(sandbox.machine().settingsFolder()).doesNotExist();
    draft.discard();
    assertThat(draft.isChanged()).isFalse();

    draft.collections().rename(collections.named("CUDA 13.0"), "Drafted");
    collections.rename(collections.named("CUDA 12.9"), "Meanwhile");
    assertThat(names()).containsExactly("CUDA 13.0", "Meanwhile");
    draft.save();
    assertThat(names()).containsExactly("Drafted", "Meanwhile");
  }

  @Test
  void changesLastAcrossRescans() throws Exception {
    layouts.toolkit("elsewhere/Übung", "12.9");
    collections.add(root.resolve("elsewhere/Übung"));
    assertThat(names())
        .containsExactly(
            "CUDA 13.0", "CUDA 12.9", "CUDA 12.9 (" + root.resolve("elsewhere/Übung") + ")");

    collections.rename(collections.list().get(2), " Lab = B ");
    collections.setDefault(collections.named("lab = b"));
    collections.remove(collections.named("CUDA 13.0"));
    assertThat(names()).containsExactly("CUDA 12.9", "Lab = B");
    assertThat(collections.resolve(ToolChoice.DEFAULT).toolkit().root())
        .isEqualTo(root.resolve("elsewhere/Übung"));

    collections.add(root.resolve("usr/local/cuda-13.0/bin/nvcc"));
    assertThat(names()).contains("CUDA 13.0");
  }

  @Test
  void badChangesAreRefused() throws Exception {
    assertThatThrownBy(() -> collections.add(root)).hasMessageContaining("no nvcc at");
    assertThatThrownBy(() -> collections.add(root.resolve("bin/g++")))
        .hasMessageContaining("not a working nvcc");
    assertThatThrownBy(() -> collections.rename(collections.named("CUDA 12.9"), "cuda 13.0"))
        .hasMessageContaining("already called");
    assertThatThrownBy(() -> collections.named("CUDA 8"))
        .hasMessageContaining("it has CUDA 13.0, CUDA 12.9");
  }

  @Test
  void aToolkitThatSuitsTheGpuIsPreferredUnlessTheUserChose() throws Exception {
    Predicate<Toolkit> oldDriver = toolkit -> toolkit.release().major() == 12;
    assertThat(collections.resolve(ToolChoice.DEFAULT, oldDriver).toolkit().release().major())
        .isEqualTo(12);
    assertThat(
            collections.resolve(ToolChoice.DEFAULT, toolkit -> false).toolkit().release().major())
        .isEqualTo(13);

    collections.setDefault(collections.named("CUDA 13.0"));
    assertThat(collections.resolve(ToolChoice.DEFAULT, oldDriver).toolkit().release().major())
        .isEqualTo(13);
  }

  @Test
  void aVanishedDefaultIsReportedAndCanBeRemoved() throws Exception {
    collections.setDefault(collections.named("CUDA 12.9"));
    Folders.delete(root.resolve("usr/local/cuda-12.9"));

    assertThatThrownBy(() -> release(ToolChoice.DEFAULT))
        .isInstanceOf(VanishedToolsException.class);
    assertThat(collections.list().get(1).problem().orElseThrow()).contains("no longer exists");
    collections.remove(collections.list().get(1));
    assertThat(release(ToolChoice.DEFAULT)).isEqualTo("13.0");
  }

  @Test
  void aConfigurationsChoiceWinsOverItsProjects() throws Exception {
    ProjectSettings settings = new ProjectSettings(root.resolve("project"));
    Path alternate = layouts.toolkit("private", "12.1");
    settings.setTools(Optional.empty(), new ToolChoice.Named("CUDA 12.9"));
    settings.setTools(Optional.of(Configuration.DEBUG), new ToolChoice.At(alternate));
    collections.rename(collections.named("CUDA 12.9"), "Renamed");

    assertThat(release(settings.tools(Configuration.RELEASE))).isEqualTo("12.9");
    assertThat(release(settings.tools(Configuration.DEBUG))).isEqualTo("12.1");
    assertThat(root.resolve("project/" + ProjectSettings.SHARED_FILE))
        .content()
        .contains("CUDA 12.9")
        .doesNotContain(root.toString());
  }

  @Test
  void askingWhetherAProjectsNvccVanishedDoesNotRunIt() throws Exception {
    Path nvcc = sandbox.script("project/nvcc", ": >" + root.resolve("ran"));

    assertThat(collections.vanished(new ToolChoice.At(nvcc))).isEmpty();
    assertThat(root.resolve("ran")).doesNotExist();
    assertThat(collections.vanished(new ToolChoice.At(root.resolve("gone")))).isPresent();
    assertThat(collections.vanished(new ToolChoice.Named("CUDA 12.2"))).isPresent();
  }
}
