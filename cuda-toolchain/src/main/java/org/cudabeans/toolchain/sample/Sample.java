package org.cudabeans.toolchain.sample;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.project.ProjectKind;
import org.cudabeans.toolchain.store.Folders;

/**
 * One of NVIDIA's samples, in a copy of the classic SDK or of cuda-samples that the user has.
 *
 * @param group such as 0_Introduction; empty in the classic SDK
 */
public record Sample(String name, String group, Path folder) {
  private static final List<String> PLACES =
      List.of("Samples/*/*", "{cpp,[0-9]_*}/*", "cpp/*/*", "C/src/*", "src/*", "projects/*");

  /** The samples below {@code root}, with "template" first. Reads the disk and runs nothing. */
  public static List<Sample> in(Path root) throws CudaException {
    List<Sample> samples =
        PLACES.stream()
            .flatMap(pattern -> Folders.expand(root, pattern).stream())
            .filter(
                folder ->
                    ProjectKind.hasBuildFile(folder)
                        && !Folders.list(folder, "{*.cu,*.c,*.cpp,src}").isEmpty())
            .distinct()
            .map(Sample::of)
            .sorted(
                Comparator.comparing((Sample sample) -> !sample.name().equals("template"))
                    .thenComparing(Sample::group)
                    .thenComparing(Sample::name, String.CASE_INSENSITIVE_ORDER))
            .toList();
    if (samples.isEmpty()) {
      throw new CudaException(
          "There are no samples in "
              + root
              + ": choose the top folder of cuda-samples or of the classic CUDA SDK.");
    }
    return samples;
  }

  public static Sample of(Path folder) {
    String parent = String.valueOf(Folders.parent(folder).getFileName());
    return new Sample(
        String.valueOf(folder.getFileName()), parent.matches("src|projects") ? "" : parent, folder);
  }
}
