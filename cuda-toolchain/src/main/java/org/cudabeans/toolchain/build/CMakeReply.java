package org.cudabeans.toolchain.build;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.store.AtomicFiles;
import org.cudabeans.toolchain.store.Folders;

/**
 * A project's targets, as CMake's File API describes them.
 *
 * @param linkedArtifacts the files of executables and shared libraries
 */
record CMakeReply(Map<String, Path> executables, List<Path> linkedArtifacts) {
  private static final String API = ".cmake/api/v1";

  /** Makes the next configure write a reply. */
  static void ask(Path buildFolder) throws IOException {
    AtomicFiles.write(buildFolder.resolve(API).resolve("query/codemodel-v2"), "");
  }

  /** Empty before the first configure. */
  static CMakeReply read(Path buildFolder, String configuration) throws CudaException {
    Path replies = buildFolder.resolve(API).resolve("reply");
    List<Path> indexes = Folders.list(replies, "index-*.json");
    CMakeReply reply = new CMakeReply(new TreeMap<>(), new ArrayList<>());
    if (indexes.isEmpty()) {
      return reply;
    }
    try {
      JsonObject index = json(indexes.get(indexes.size() - 1));
      JsonObject model = referenced(index.getAsJsonObject("reply").get("codemodel-v2"), replies);
      // A project may force its own build type, which is then the only one.
      List<JsonElement> configurations = model.getAsJsonArray("configurations").asList();
      JsonElement chosen =
          configurations.stream()
              .filter(
                  each -> each.getAsJsonObject().get("name").getAsString().equals(configuration))
              .findFirst()
              .orElse(configurations.get(0));
      for (JsonElement target : chosen.getAsJsonObject().getAsJsonArray("targets")) {
        reply.add(referenced(target, replies), buildFolder);
      }
      return reply;
    } catch (IOException | JsonParseException | IllegalStateException e) {
      throw new CudaException(
          "CMake's description of the project in "
              + replies
              + " is damaged; Clean and build again.");
    }
  }

  private void add(JsonObject target, Path buildFolder) {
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

  private static JsonObject referenced(JsonElement reference, Path replies) throws IOException {
    return json(replies.resolve(reference.getAsJsonObject().get("jsonFile").getAsString()));
  }

  private static JsonObject json(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file)).getAsJsonObject();
  }
}
