package org.cudabeans.toolchain.store;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import org.cudabeans.toolchain.CudaException;

/**
 * A versioned properties file in UTF-8. Changes keep comments, order and unknown keys; a damaged or
 * newer file is reported and never written.
 */
public record SettingsFile(Path path) {
  private static final String FORMAT_KEY = "format.version";
  private static final int FORMAT = 1;
  private static final long MAX_BYTES = 4 << 20;
  private static final Object WRITING = new Object();

  /** An absent file has no entries. Values lose the blanks that editors leave behind them. */
  public Map<String, String> read() throws CudaException {
    return entries(text());
  }

  public void set(String key, String value) throws CudaException {
    change(Map.of(key, value), Set.of());
  }

  public void change(Map<String, String> changed, Set<String> removed) throws CudaException {
    synchronized (WRITING) {
      String text = text();
      Map<String, String> pending = new LinkedHashMap<>();
      if (!entries(text).containsKey(FORMAT_KEY)) {
        pending.put(FORMAT_KEY, Integer.toString(FORMAT));
      }
      pending.putAll(new TreeMap<>(changed));
      List<String> lines = new ArrayList<>();
      for (String entry : logicalLines(text)) {
        String key = parse(entry).keySet().stream().findAny().orElse(null);
        if (key == null || !(changed.containsKey(key) || removed.contains(key))) {
          lines.add(entry);
        } else if (pending.containsKey(key)) {
          lines.add(format(key, pending.remove(key)));
        }
      }
      pending.forEach((key, value) -> lines.add(format(key, value)));
      String updated = String.join("\n", lines) + "\n";
      try {
        AtomicFiles.write(path, text.contains("\r\n") ? updated.replace("\n", "\r\n") : updated);
      } catch (IOException e) {
        throw new CudaException("Cannot write " + path, e);
      }
    }
  }

  private String text() throws CudaException {
    try {
      if (Files.size(path) > MAX_BYTES) {
        throw damaged("it is larger than 4 MB");
      }
      String text = Files.readString(path);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (NoSuchFileException absent) {
      return "";
    } catch (CharacterCodingException e) {
      throw damaged("it is not UTF-8 text");
    } catch (IOException e) {
      throw new CudaException("Cannot read " + path, e);
    }
  }

  private Map<String, String> entries(String text) throws CudaException {
    if (text.indexOf('\0') >= 0) {
      throw damaged("it is not UTF-8 text");
    }
    if (text.startsWith("<<<<<<<") || text.contains("\n<<<<<<<")) {
      throw damaged("it holds an unresolved merge conflict");
    }
    Map<String, String> entries = parse(text);
    String format = entries.getOrDefault(FORMAT_KEY, "1");
    if (!format.matches("[0-9]{1,9}")) {
      throw damaged(FORMAT_KEY + " is \"" + format + "\", not a number");
    }
    if (Integer.parseInt(format) > FORMAT) {
      throw new CudaException(path + " was written by a newer CudaBeans; upgrade to use it.");
    }
    return entries;
  }

  private Map<String, String> parse(String text) throws CudaException {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw damaged("it has a \\u that four hexadecimal digits do not follow (write \\\\ for \\)");
    }
    Map<String, String> entries = new TreeMap<>();
    for (String key : properties.stringPropertyNames()) {
      entries.put(key, properties.getProperty(key).stripTrailing());
    }
    return entries;
  }

  /** Joins each line that ends in a backslash to the next. */
  private static List<String> logicalLines(String text) {
    List<String> entries = new ArrayList<>();
    StringBuilder entry = new StringBuilder();
    for (String line : text.lines().toList()) {
      boolean comment = entry.isEmpty() && line.matches("\\s*[#!].*");
      entry.append(line);
      if (!comment && line.replace("\\\\", "").endsWith("\\")) {
        entry.append('\n');
      } else {
        entries.add(entry.toString());
        entry.setLength(0);
      }
    }
    if (!entry.isEmpty()) {
      // Ends in a line break, so the blank line that follows it stops the continuation.
      entries.add(entry.toString());
    }
    return entries;
  }

  private static String format(String key, String value) {
    Properties single = new Properties();
    single.setProperty(key, value);
    StringWriter out = new StringWriter();
    try {
      single.store(out, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The first line is a date, which would make noise in version control.
    List<String> lines = out.toString().lines().toList();
    return lines.get(lines.size() - 1);
  }

  /** The failure to report for this file when {@code cause} makes it unusable. */
  public CudaException damaged(String cause) {
    return new CudaException(path + " is damaged: " + cause + ". Repair or delete it.");
  }
}
