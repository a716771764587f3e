package org.cudabeans.toolchain.commands;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cudabeans.toolchain.diagnostics.MakeFolders;

/** Reads the compiler calls out of what {@code make -n -w} prints. */
public final class DryRun {
  private static final Pattern COMPILER =
      Pattern.compile(
          "(?:.*[/-])?(nvcc|g\\+\\+|gcc|c\\+\\+|cc|clang(?:\\+\\+)?|mpi(?:cc|cxx|c\\+\\+))(?:-[\\d.]+)?");
  private static final Set<String> SEPARATORS = Set.of("&&", "||", ";", "|");

  private DryRun() {}

  /** {@code added} holds the flags that the shadow toolkit gives to every nvcc. */
  public static List<UnitCommand> commands(String output, Path folder, List<String> added) {
    List<UnitCommand> commands = new ArrayList<>();
    MakeFolders folders = new MakeFolders(folder);
    for (String line : output.replace("\\\n", " ").replace("\0", "").lines().toList()) {
      folders.follow(line);
      Path current = folders.candidates().get(0);
      for (List<String> words : simpleCommands(line)) {
        if (words.size() == 2 && words.get(0).matches("\\(?cd")) {
          current = current.resolve(words.get(1));
        } else {
          commands.addAll(compilerCall(words, current, added));
        }
      }
    }
    return commands;
  }

  private static List<UnitCommand> compilerCall(
      List<String> words, Path folder, List<String> added) {
    for (int i = 0; i < words.size(); i++) {
      Matcher compiler = COMPILER.matcher(words.get(i));
      if (compiler.matches()) {
        boolean nvcc = compiler.group(1).equals("nvcc");
        List<String> arguments = new ArrayList<>(words.subList(i + 1, words.size()));
        arguments.addAll(nvcc ? added : List.of());
        return CompilerArguments.read(arguments, folder, nvcc);
      }
      if (!words.get(i).matches("\\w+=.*|.*cache|env|time|\\(")) {
        break;
      }
    }
    return List.of();
  }

  private static List<List<String>> simpleCommands(String line) {
    List<List<String>> commands = new ArrayList<>();
    List<String> current = new ArrayList<>();
    for (String word : CompilerArguments.words(line)) {
      boolean separator = SEPARATORS.contains(word);
      if (!separator) {
        current.add(word.replaceFirst(";$", ""));
      }
      if (separator || word.endsWith(";")) {
        commands.add(current);
        current = new ArrayList<>();
      }
    }
    commands.add(current);
    return commands;
  }
}
