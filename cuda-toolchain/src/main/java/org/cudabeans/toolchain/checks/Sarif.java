package org.cudabeans.toolchain.checks;

import com.google.gson.GsonBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.cudabeans.toolchain.diagnostics.Diagnostic;
import org.cudabeans.toolchain.host.Installation;

/** Findings in SARIF 2.1.0, which code-scanning services read. */
public final class Sarif {
  private Sarif() {}

  /** Files under {@code root} are named relative to it. */
  public static String of(List<Finding> findings, Path root) {
    List<?> rules =
        Stream.of(Kind.values())
            .map(kind -> object("id", kind.toString(), "shortDescription", text(kind.meaning())))
            .toList();
    Map<String, Object> driver = object("name", "CudaBeans", "version", Installation.version());
    driver.put("rules", rules);
    Map<String, Object> run =
        object(
            "tool",
            Map.of("driver", driver),
            "results",
            findings.stream().map(finding -> result(finding, root)).toList());
    return new GsonBuilder()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create()
            .toJson(object("version", "2.1.0", "runs", List.of(run)))
        + "\n";
  }

  private static Map<String, Object> result(Finding finding, Path root) {
    Map<String, Object> result = object("ruleId", finding.kind().toString(), "level", "error");
    result.put("message", text(finding.message().text()));
    result.put(
        "locations",
        finding.hasPlace()
            ? List.of(Map.of("physicalLocation", place(finding.message(), root)))
            : List.of());
    result.put(
        "relatedLocations",
        finding.notes().stream()
            .map(
                note -> object("physicalLocation", place(note, root), "message", text(note.text())))
            .toList());
    return result;
  }

  private static Map<String, Object> place(Diagnostic said, Path root) {
    String uri =
        root.toUri().relativize(root.resolve(said.file()).normalize().toUri()).toASCIIString();
    return object(
        "artifactLocation", Map.of("uri", uri), "region", Map.of("startLine", said.line()));
  }

  /** Braces mark a message's arguments there. */
  private static Map<String, String> text(String text) {
    return Map.of("text", text.replace("{", "{{").replace("}", "}}"));
  }

  /** Sorted, so that the same findings give the same file. */
  private static Map<String, Object> object(
      String key, Object value, String otherKey, Object other) {
    return new TreeMap<>(Map.of(key, value, otherKey, other));
  }
}
