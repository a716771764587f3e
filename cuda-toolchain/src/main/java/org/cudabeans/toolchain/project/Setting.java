package org.cudabeans.toolchain.project;

import java.util.Map;
import java.util.Optional;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.run.RunEnvironment;

/** What a project, or one of its configurations, can set. Lists are quoted as in a shell. */
public enum Setting {
  /** The name of a tool collection. */
  TOOL_COLLECTION("toolCollection", true, Form.TEXT),
  /** The path of an nvcc, which wins over a tool collection set at the same level. */
  NVCC("nvcc", false, Form.TEXT),
  /**
   * In place of the build's own: a list such as "sm_75 86", or "native" for this machine's GPUs.
   */
  ARCHITECTURES("architectures", true, Form.ARCHITECTURES),
  /** 32 or 64. */
  WORD_SIZE("wordSize", true, Form.WORD_SIZE),
  /** Such as c++17. */
  STANDARD("standard", true, Form.STANDARD),
  INCLUDES("includes", true, Form.WORDS),
  /** NAME or NAME=VALUE. */
  DEFINES("defines", true, Form.WORDS),
  /** Names such as cublas, paths, or -l and -L flags. */
  LIBRARIES("libraries", true, Form.WORDS),
  NVCC_FLAGS("nvccFlags", true, Form.WORDS),
  /** Whether device code may call across files (-rdc). */
  SEPARABLE_COMPILATION("separableCompilation", true, Form.FLAG),
  /** The configure preset of a CMake project; "none" for none. */
  CMAKE_PRESET("cmakePreset", true, Form.TEXT),
  /** Where the build and clean commands run. */
  BUILD_FOLDER("buildFolder", true, Form.TEXT),
  /** A shell command in place of the one that the project's files imply. */
  BUILD_COMMAND("buildCommand", true, Form.TEXT),
  CLEAN_COMMAND("cleanCommand", true, Form.TEXT),
  /** The program to run, where the build does not reveal it. */
  BUILD_RESULT("buildResult", true, Form.TEXT),
  /** Which of several programs to run. */
  PROGRAM("target", false, Form.TEXT),
  ARGUMENTS("arguments", false, Form.WORDS),
  RUN_FOLDER("runFolder", false, Form.TEXT),
  /** The UUID of the GPU to build for and run on. */
  DEVICE("device", false, Form.TEXT),
  /** True unless set. */
  BUILD_FIRST("buildFirst", false, Form.FLAG),
  /** NAME=VALUE on each line, with $NAME references. */
  ENVIRONMENT("environment", false, Form.ENVIRONMENT),
  /** Whether the IDE runs the program in a terminal window of its own. */
  EXTERNAL_TERMINAL("externalTerminal", false, Form.FLAG);

  private enum Form {
    TEXT,
    WORDS,
    FLAG,
    WORD_SIZE,
    STANDARD,
    ARCHITECTURES,
    ENVIRONMENT
  }

  private final String key;
  private final boolean shared;
  private final Form form;

  Setting(String key, boolean shared, Form form) {
    this.key = key;
    this.shared = shared;
    this.form = form;
  }

  /** Such as nvcc, or debug.nvcc for one configuration. */
  String key(Optional<Configuration> scope) {
    return scope.map(configuration -> configuration.key() + ".").orElse("") + key;
  }

  /** Whether it belongs in version control. */
  boolean isShared() {
    return shared;
  }

  /** Why {@code value} cannot be this setting's, as a sentence. Empty text is always accepted. */
  public Optional<String> problem(String value) {
    String text = value.strip();
    try {
      switch (text.isEmpty() ? Form.TEXT : form) {
        case TEXT -> require(text.indexOf('\0') < 0, text, "text");
        case WORDS -> Shell.split(text);
        case FLAG -> require(text.matches("(?i)true|false|yes|no|1|0"), text, "true or false");
        case WORD_SIZE -> require(text.matches("32|64"), text, "32 or 64");
        case STANDARD ->
            require(text.matches("(?i)(c\\+\\+)?\\d\\d"), text, "a standard such as c++17");
        case ARCHITECTURES ->
            require(
                text.matches("(?i)native|((sm_|compute_)?\\d{1,2}\\.?\\d[af]?([\\s,;]+|$)){1,40}"),
                text,
                "\"native\" or a list such as sm_75 sm_86");
        case ENVIRONMENT -> RunEnvironment.expand(text, Map.of());
      }
      return Optional.empty();
    } catch (CudaException e) {
      return Optional.ofNullable(e.getMessage());
    }
  }

  private static void require(boolean valid, String text, String expected) throws CudaException {
    if (!valid) {
      throw new CudaException("\"" + text + "\" is not " + expected + ".");
    }
  }
}
