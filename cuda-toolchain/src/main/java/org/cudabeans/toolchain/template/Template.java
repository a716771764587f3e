package org.cudabeans.toolchain.template;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;

/** The programs that a new project can start from. The first is the default. */
public enum Template {
  VECTOR_ADD(
      "Vector Addition",
      "Adds two vectors with one thread per element: allocate, copy, launch, copy back, check.",
      "vector_add.cu"),
  HELLO("Hello", "The smallest kernel: every thread prints its place in the grid.", "hello.cu"),
  MATRIX_MULTIPLY(
      "Matrix Multiplication",
      "Multiplies matrices in tiles held in shared memory, timed with events.",
      "matrix_multiply.cu"),
  REDUCTION(
      "Reduction",
      "Sums an array with a grid-stride loop, warp shuffles, shared memory and an atomic.",
      "reduction.cu"),
  MIXED(
      "Mixed C++ and CUDA",
      "A plain C++ main program that calls a kernel in a .cu file through a header.",
      "main.cpp",
      "saxpy.cu",
      "saxpy.h");

  private final String displayName;
  private final String description;
  private final String sources;

  Template(String displayName, String description, String... sources) {
    this.displayName = displayName;
    this.description = description;
    this.sources = String.join(" ", sources);
  }

  /** The name on the command line, such as vector-add. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String displayName() {
    return displayName;
  }

  public String description() {
    return description;
  }

  /** The file to open first, relative to the project. */
  public String mainSource() {
    return sources().get(0);
  }

  List<String> sources() {
    return List.of(sources.split(" "));
  }

  public static Template named(String id) throws CudaException {
    for (Template template : values()) {
      if (template.id().equalsIgnoreCase(id.strip().replace('_', '-'))) {
        return template;
      }
    }
    List<String> ids = Stream.of(values()).map(Template::id).toList();
    throw new CudaException(
        "There is no template \"" + id + "\"; choose one of " + String.join(", ", ids) + ".");
  }
}
