package org.cudabeans.toolchain.store;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.UUID;

/** Names a cache entry after everything that it depends on. */
public final class CacheKey {
  private final StringBuilder inputs = new StringBuilder();

  public CacheKey add(Object input) {
    inputs.append(input).append('\0');
    return this;
  }

  /** Adds a file's identity, which changes when the file is replaced or a link is redirected. */
  public CacheKey addFile(Path file) {
    add(file);
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return add(file.toRealPath())
          .add(attributes.size())
          .add(attributes.lastModifiedTime().toMillis());
    } catch (IOException absent) {
      return add("absent");
    }
  }

  public String name() {
    return UUID.nameUUIDFromBytes(inputs.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }
}
