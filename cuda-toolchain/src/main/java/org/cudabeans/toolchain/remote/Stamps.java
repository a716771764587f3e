package org.cudabeans.toolchain.remote;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Writes and reads a table from files to words that change when they do. */
final class Stamps {
  /** Of a folder, whose changes are those of its files. */
  static final String FOLDER = "folder";

  private Stamps() {}

  /** Empty if there is no such local file. */
  static Optional<String> of(Path file) {
    try {
      Map<String, Object> attributes = Files.readAttributes(file, "unix:isDirectory,size,ctime");
      return Optional.of(
          Boolean.TRUE.equals(attributes.get("isDirectory"))
              ? FOLDER
              : attributes.get("size") + "," + attributes.get("ctime"));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  static String format(Map<Path, String> stamps) {
    JsonObject table = new JsonObject();
    new TreeMap<>(stamps).forEach((file, stamp) -> table.addProperty(file.toString(), stamp));
    return table.toString();
  }

  /** A damaged table is empty, which only makes files travel again. */
  static Map<Path, String> parse(String text) {
    Map<Path, String> stamps = new TreeMap<>();
    try {
      JsonParser.parseString(text)
          .getAsJsonObject()
          .asMap()
          .forEach(
              (file, stamp) -> stamps.put(Path.of("/", file).normalize(), stamp.getAsString()));
    } catch (JsonParseException
        | IllegalStateException
        | UnsupportedOperationException
        | InvalidPathException damaged) {
      stamps.clear();
    }
    return stamps;
  }
}
