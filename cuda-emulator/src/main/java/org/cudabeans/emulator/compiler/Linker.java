package org.cudabeans.emulator.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.cudabeans.emulator.ptx.Export;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.PtxException;
import org.cudabeans.emulator.ptx.PtxModule;
import org.cudabeans.emulator.ptx.Variable;
import org.jspecify.annotations.Nullable;

/**
 * The pass that joins the units of a device link. Each function and variable gets a name that is
 * unique in the link: its own, unless it is private and that name is taken. nvcc has already made
 * unique those private names that the host asks for.
 */
final class Linker {
  /** The units whose definitions were chosen, by exported name. */
  private final Map<String, PtxModule> exporters = new HashMap<>();

  /** The names in the link of each unit's private functions and variables. */
  private final IdentityHashMap<PtxModule, Map<String, String>> privateNames =
      new IdentityHashMap<>();

  private final Map<String, Function> functions = new LinkedHashMap<>();
  private final Map<String, Variable> variables = new LinkedHashMap<>();

  /** For each name in the link, the unit that it comes from, as that was parsed. */
  private final Map<String, PtxModule> origins = new HashMap<>();

  private Linker() {}

  static Linkage link(List<PtxModule> units) {
    Linker linker = new Linker();
    for (PtxModule unit : units) {
      linker.chooseExports(unit);
    }
    for (PtxModule unit : units) {
      linker.addShared(unit);
    }
    for (PtxModule unit : units) {
      linker.addPrivate(unit);
    }
    IdentityHashMap<PtxModule, PtxModule> resolved = new IdentityHashMap<>();
    for (PtxModule unit : units) {
      resolved.put(unit, linker.resolve(unit));
    }
    Map<String, PtxModule> homes = new HashMap<>();
    for (Map.Entry<String, PtxModule> origin : linker.origins.entrySet()) {
      homes.put(origin.getKey(), Objects.requireNonNull(resolved.get(origin.getValue())));
    }
    return new Linkage(linker.functions, linker.variables, homes);
  }

  private void chooseExports(PtxModule unit) {
    for (String name : unit.exports().keySet()) {
      PtxModule rival = exporters.get(name);
      if (defines(unit, name) && (rival == null || overrides(unit, rival, name))) {
        exporters.put(name, unit);
      }
    }
  }

  private static boolean overrides(PtxModule unit, PtxModule rival, String name) {
    Export offered = Objects.requireNonNull(unit.exports().get(name));
    Export held = Objects.requireNonNull(rival.exports().get(name));
    if (offered != held) {
      return offered.compareTo(held) > 0;
    }
    if (offered == Export.VISIBLE) {
      throw new PtxException(name + " is defined in two files");
    }
    return offered == Export.COMMON && bytesOf(unit, name) > bytesOf(rival, name);
  }

  private static long bytesOf(PtxModule unit, String name) {
    Variable variable = unit.variables().get(name);
    return variable == null ? 0 : variable.bytes();
  }

  /** A name that no unit defines keeps its declaration, and is refused only where it is used. */
  private void addShared(PtxModule unit) {
    for (String name : namesIn(unit)) {
      if (!isPrivate(unit, name) && !origins.containsKey(name)) {
        add(exporters.getOrDefault(name, unit), name, name);
      }
    }
  }

  private void addPrivate(PtxModule unit) {
    Map<String, String> names = new HashMap<>();
    for (String name : namesIn(unit)) {
      if (isPrivate(unit, name)) {
        String unique = origins.containsKey(name) ? name + "#" + privateNames.size() : name;
        names.put(name, unique);
        add(unit, name, unique);
      }
    }
    privateNames.put(unit, names);
  }

  private void add(PtxModule unit, String name, String unique) {
    origins.put(unique, unit);
    Variable variable = unit.variables().get(name);
    if (variable != null) {
      variables.put(unique, variable);
    }
    Function function = functionIn(unit, name);
    if (function != null) {
      functions.put(unique, function.named(unique));
    }
  }

  /** The same unit, with each of its names leading to what it means in the link. */
  private PtxModule resolve(PtxModule unit) {
    Map<String, String> unique = Objects.requireNonNull(privateNames.get(unit));
    Map<String, Variable> ownVariables = new LinkedHashMap<>();
    Map<String, Function> ownFunctions = new LinkedHashMap<>();
    for (String name : namesIn(unit)) {
      Variable variable = variables.get(unique.getOrDefault(name, name));
      if (variable != null) {
        // Each unit gives its own alignment to dynamic shared memory, which stays external.
        ownVariables.put(
            name, variable.external() ? unit.variables().getOrDefault(name, variable) : variable);
      }
      Function function = functions.get(unique.getOrDefault(name, name));
      if (function != null) {
        ownFunctions.put(name, function);
      }
    }
    return new PtxModule(ownVariables, ownFunctions, unit.exports(), unit.files(), unit.text());
  }

  private static List<String> namesIn(PtxModule unit) {
    List<String> names = new ArrayList<>(unit.variables().keySet());
    names.addAll(unit.functions().keySet());
    return names;
  }

  private static boolean isPrivate(PtxModule unit, String name) {
    return defines(unit, name) && !unit.exports().containsKey(name);
  }

  private static boolean defines(PtxModule unit, String name) {
    Variable variable = unit.variables().get(name);
    Function function = functionIn(unit, name);
    return (variable != null && !variable.external())
        || (function != null && function.body() != null);
  }

  /** An alias may come before the body of the function that it stands for. */
  private static @Nullable Function functionIn(PtxModule unit, String name) {
    Function function = unit.functions().get(name);
    return function == null ? null : unit.functions().get(function.name());
  }
}
