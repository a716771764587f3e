package org.cudabeans.toolchain.editor;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.plan.Plan;

/** The real clangd, started as the IDE starts it, and just enough of its protocol to get errors. */
final class Server implements AutoCloseable {
  private final Process process;

  Server(Machine machine, Path database) throws Exception {
    Machine real =
        new Machine(
            Platform.LINUX,
            Map.of(
                "PATH",
                System.getenv("PATH"),
                "XDG_CACHE_HOME",
                machine.cacheFolder().getParent().toString()));
    Plan plan = Clangd.find(real).serve(database, true, machine);
    List<String> command = new ArrayList<>(plan.arguments());
    command.replaceAll(option -> option.equals("--background-index") ? option + "=false" : option);
    process =
        machine
            .processBuilder(new Plan(command, plan.folder(), plan.environment()))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    send(Map.of("id", 1, "method", "initialize", "params", Map.of("capabilities", Map.of())));
    receive();
  }

  /** Each as "LINE: message". */
  List<String> errors(Path file) throws IOException {
    return diagnostics(file, 1);
  }

  /** With warnings and notes. */
  List<String> diagnostics(Path file) throws IOException {
    return diagnostics(file, Integer.MAX_VALUE);
  }

  private List<String> diagnostics(Path file, int mildest) throws IOException {
    String uri = file.toUri().toString();
    send(
        Map.of(
            "method",
            "textDocument/didOpen",
            "params",
            Map.of(
                "textDocument",
                Map.of(
                    "uri",
                    uri,
                    "languageId",
                    "cuda",
                    "version",
                    1,
                    "text",
                    Files.readString(file)))));
    JsonObject published;
    do {
      published = receive().getAsJsonObject("params");
    } while (published == null || !published.has("diagnostics") || !published.has("version"));
    send(
        Map.of(
            "method",
            "textDocument/didClose",
            "params",
            Map.of("textDocument", Map.of("uri", uri))));
    BlindSpots.correct(published.getAsJsonArray("diagnostics"), Files.readString(file));
    return published.getAsJsonArray("diagnostics").asList().stream()
        .map(each -> each.getAsJsonObject())
        .filter(each -> each.get("severity").getAsInt() <= mildest)
        .map(
            each ->
                each.getAsJsonObject("range").getAsJsonObject("start").get("line").getAsInt()
                    + 1
                    + ": "
                    + each.get("message").getAsString().lines().findFirst().orElse(""))
        .toList();
  }

  private void send(Map<String, Object> message) throws IOException {
    Map<String, Object> whole = new HashMap<>(message);
    whole.put("jsonrpc", "2.0");
    byte[] body = new Gson().toJson(whole).getBytes(StandardCharsets.UTF_8);
    process
        .getOutputStream()
        .write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().write(body);
    process.getOutputStream().flush();
  }

  private JsonObject receive() throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n") < 0) {
      int next = process.getInputStream().read();
      assertThat(next).as("clangd is running").isNotNegative();
      header.append((char) next);
    }
    byte[] body =
        process
            .getInputStream()
            .readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
    return JsonParser.parseString(new String(body, StandardCharsets.UTF_8)).getAsJsonObject();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
