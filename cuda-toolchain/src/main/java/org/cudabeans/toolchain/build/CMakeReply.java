package org.cudabeans.toolchain.build;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.commands.CompilerArguments;
import org.cudabeans.toolchain.commands.NvccLists;
import org.cudabeans.toolchain.commands.UnitCommand;
import org.cudabeans.toolchain.store.Disk;

/**
 * A project's targets, as CMake's File API describes them.
 *
 * @param linkedArtifacts the files of executables and shared libraries
 */
record CMakeReply(
    Map<String, Path> executables, List<Path> linkedArtifacts, List<JsonObject> targets) {
  private static final String API = ".cmake/api/v1";

  /** Makes the next configure write a reply. */
  static void ask(Disk disk, Path buildFolder) throws CudaException {
    disk.write(buildFolder.resolve(API).resolve("query/codemodel-v2"), "");
  }

  /** Empty before the first configure. */
  static CMakeReply read(Disk disk, Path buildFolder, String configuration) throws CudaException {
    Path replies = buildFolder.resolve(API).resolve("reply");
    List<Path> indexes = disk.list(replies, "index-*.json");
    CMakeReply reply = new CMakeReply(new TreeMap<>(), new ArrayList<>(), new ArrayList<>());
    if (indexes.isEmpty()) {
      return reply;
    }
    try {
      JsonObject index = json(disk.text(indexes.get(indexes.size() - 1)));
      JsonObject model =
          json(disk.text(referenced(index.getAsJsonObject("reply").get("codemodel-v2"), replies)));
      // A project may force its own build type, which is then the only one.
      List<JsonElement> configurations = model.getAsJsonArray("configurations").asList();
      JsonElement chosen =
          configurations.stream()
              .filter(
                  each -> each.getAsJsonObject().get("name").getAsString().equals(configuration))
              .findFirst()
              .orElse(configurations.get(0));
      List<Path> targets =
          objects(chosen.getAsJsonObject(), "targets").stream()
              .map(target -> referenced(target, replies))
              .toList();
      disk.texts(targets).forEach(target -> reply.add(json(target), buildFolder));
      return reply;
    } catch (JsonParseException | IllegalStateException e) {
      throw new CudaException(
          "CMake's description of the project in "
              + replies
              + " is damaged; Clean and build again.");
    }
  }

  /** {@code added} holds the flags that the shadow toolkit gives to every nvcc. */
  List<UnitCommand> commands(Path sourceFolder, Path buildFolder, List<String> added) {
    List<UnitCommand> commands = new ArrayList<>();
    for (JsonObject target : targets) {
      List<JsonObject> sources = objects(target, "sources");
      for (JsonObject group : objects(target, "compileGroups")) {
        boolean cuda = group.get("language").getAsString().equals("CUDA");
        List<String> arguments = arguments(group, cuda);
        arguments.addAll(cuda ? added : List.of());
        for (JsonElement index : group.getAsJsonArray("sourceIndexes")) {
          arguments.add(
              sourceFolder
                  .resolve(sources.get(index.getAsInt()).get("path").getAsString())
                  .toString());
        }
        commands.addAll(CompilerArguments.read(arguments, buildFolder, cuda));
      }
    }
    return commands;
  }

  private static List<String> arguments(JsonObject group, boolean cuda) {
    UnaryOperator<String> item = cuda ? NvccLists::escape : UnaryOperator.identity();
    List<String> arguments = new ArrayList<>(cuda ? List.of("-x", "cu") : List.of());
    objects(group, "compileCommandFragments")
        .forEach(
            each -> arguments.addAll(CompilerArguments.words(each.get("fragment").getAsString())));
    objects(group, "defines")
        .forEach(
            each -> arguments.addAll(List.of("-D", item.apply(each.get("define").getAsString()))));
    objects(group, "includes")
        .forEach(
            each ->
                arguments.addAll(
                    List.of(
                        each.has("isSystem") ? "-isystem" : "-I",
                        item.apply(each.get("path").getAsString()))));

    return arguments;
  }

  private static List<JsonObject> objects(JsonObject parent, String member) {
    return parent.has(member)
        ? parent.getAsJsonArray(member).asList().stream().map(JsonElement::getAsJsonObject).toList()
        : List.of();
  }

  private void add(JsonObject target, Path buildFolder) {
    targets.add(target);
    String type = target.get("type").getAsString();
    if (type.matches("EXECUTABLE|(SHARED|MODULE)_LIBRARY") && target.has("artifacts")) {
      Path artifact =
          buildFolder.resolve(
              target
                  .getAsJsonArray("artifacts")
                  .get(0)
                  .getAsJsonObject()
                  .get("path")
                  .getAsString());
      linkedArtifacts.add(artifact);
      if (type.equals("EXECUTABLE")) {
        executables.put(target.get("name").getAsString(), artifact);
      }
    }
  }

  private static Path referenced(JsonElement reference, Path replies) {
    return replies.resolve(reference.getAsJsonObject().get("jsonFile").getAsString());
  }

  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }
}
