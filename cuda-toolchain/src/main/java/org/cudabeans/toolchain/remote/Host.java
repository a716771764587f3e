package org.cudabeans.toolchain.remote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;

/** A name that ssh knows, with what the user has set for it. */
public record Host(String name, Map<Host.Field, String> values) {
  /** What can be set for a host. */
  public enum Field {
    /** A shell command that every job starts with. */
    SET_UP("setUp", "[^\\x00]*", "a command"),
    /** What our folder lies in; by default the home folder. */
    FOLDER(
        "folder",
        "(~/|/)[\\p{L}\\p{N}_./+-]*|~",
        "a path that starts with / or ~/ and has no spaces or other special characters"),
    /** Whether programs run through srun. */
    SLURM("slurm", "true|false", "true or false"),
    PARTITION("partition", "\\S+", "the name of a partition"),
    ACCOUNT("account", "\\P{Cntrl}+", "the name of an account"),
    /** One unless set. */
    GPUS("gpus", "([\\w.-]+:)?\\d{1,4}", "a number of GPUs, such as 1 or a100:2"),
    TIME_LIMIT(
        "timeLimit",
        "(\\d{1,4}-)?\\d{1,6}(:\\d{1,2}){0,2}",
        "a time limit, such as 30 (minutes) or 1:30:00");

    private final String key;
    private final String form;
    private final String expected;

    Field(String key, String form, String expected) {
      this.key = key;
      this.form = form;
      this.expected = expected;
    }

    /** Its name in the settings file. */
    public String key() {
      return key;
    }
  }

  public Host {
    values = Map.copyOf(values);
  }

  public Optional<String> get(Field field) {
    return Optional.ofNullable(values.get(field))
        .map(String::strip)
        .filter(text -> !text.isEmpty());
  }

  /** Empty text takes the setting away. */
  public Host with(Field field, String value) {
    Map<Field, String> changed = new HashMap<>(values);
    changed.put(field, value);
    changed.values().removeIf(String::isBlank);
    return new Host(name, changed);
  }

  public boolean usesSlurm() {
    return get(Field.SLURM).equals(Optional.of("true"));
  }

  /** Why this cannot be used, as a sentence. */
  public Optional<String> problem() {
    // ssh would take a dash for an option, and rsync a colon or slash for the start of a path.
    if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.@+-]*")) {
      return Optional.of(
          "\""
              + name
              + "\" is not the name of a host. Give one such as gpu1 or me@gpu1.example.org; a port or an IPv6 address belongs in ~/.ssh/config.");
    }
    return Stream.of(Field.values())
        .flatMap(
            field ->
                get(field)
                    .filter(value -> !value.matches(field.form))
                    .map(
                        value ->
                            "For " + name + ", \"" + value + "\" is not " + field.expected + ".")
                    .stream())
        .findFirst();
  }

  void verify() throws CudaException {
    Optional<String> problem = problem();
    if (problem.isPresent()) {
      throw new CudaException(problem.get());
    }
  }

  List<String> srunOptions() {
    List<String> options = new ArrayList<>();
    get(Field.PARTITION).ifPresent(partition -> options.add("--partition=" + partition));
    get(Field.ACCOUNT).ifPresent(account -> options.add("--account=" + account));
    get(Field.TIME_LIMIT).ifPresent(limit -> options.add("--time=" + limit));
    String gpus = get(Field.GPUS).orElse("1");
    if (!gpus.equals("0")) {
      options.add("--gres=gpu:" + gpus);
    }
    return options;
  }
}
