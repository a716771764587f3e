package org.cudabeans.support.assist;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Plan;

/** The conversation with one clangd process, from its start to its end. */
final class Server {
  /** clangd refuses an unknown method at once, however busy its workers are. */
  private static final String PROBE = "cudabeans/probe";

  private static final int SLOW_MILLIS = 3_000;
  private static final int PROBE_LIMIT_MILLIS = 10_000;
  private static final int ANSWER_LIMIT_MILLIS = 120_000;

  /** What a server tells the workspace that owns it. */
  interface Listener {
    /** It can take questions that it could not take before. */
    void progressed();

    void diagnosed(Path file, JsonObject diagnostics);

    void crashed();
  }

  private final Listener listener;
  private final ServerProcess process;
  private final Map<Integer, Question> pending = new TreeMap<>();
  private final Map<Path, String> texts = new HashMap<>();
  private int counter;
  private boolean ready;
  private boolean indexed;
  private boolean probing;
  private boolean yielding;
  private boolean stopped;

  Server(Plan plan, Listener listener) throws IOException {
    this.listener = listener;
    process =
        new ServerProcess(
            plan,
            message -> Workspaces.execute(() -> receive(message)),
            () -> Workspaces.execute(this::ended));
    String hello = Resources.text(Server.class, "initialize.json");
    Question initialize =
        new Question(plan.folder(), "initialize", JsonParser.parseString(hello).getAsJsonObject());
    send(initialize, initialize.params());
  }

  boolean isReady() {
    return ready;
  }

  boolean isIndexed() {
    return indexed;
  }

  /** Makes these the server's open files, and sends the text of those that differ. */
  void show(Map<Path, String> open) {
    for (Path file : Set.copyOf(texts.keySet())) {
      if (!open.containsKey(file)) {
        close(file);
      }
    }
    open.forEach(this::show);
  }

  /** Has the files that include a saved one parsed again. */
  void saved(Path file) {
    tell("textDocument/didSave", Map.of("textDocument", Rpc.document(file)));
  }

  void ask(Question question) {
    send(question, question.paramsFor(question.file()));
  }

  /** Asks about a copy of the file's text that lies, for the server, at another place. */
  void askAs(Path name, Question question) {
    show(name, texts.getOrDefault(question.file(), ""));
    send(question, question.paramsFor(name));
    close(name);
  }

  /** Ends the process, and returns the questions that it still owed an answer. */
  List<Question> stop() {
    stopped = true;
    process.kill();
    List<Question> unanswered = new ArrayList<>(pending.values());
    unanswered.removeIf(question -> Set.of("initialize", PROBE).contains(question.method()));
    pending.clear();
    return unanswered;
  }

  private void show(Path file, String text) {
    String known = texts.put(file, text);
    JsonObject document = Rpc.object(Rpc.document(file));
    document.addProperty("version", ++counter);
    if (known == null) {
      document.addProperty("languageId", "cuda-cpp");
      document.addProperty("text", text);
      tell("textDocument/didOpen", Map.of("textDocument", document));
    } else if (!known.equals(text)) {
      Object changes = List.of(TextChange.between(known, text));
      tell("textDocument/didChange", Map.of("textDocument", document, "contentChanges", changes));
    }
  }

  private void close(Path file) {
    texts.remove(file);
    tell("textDocument/didClose", Map.of("textDocument", Rpc.document(file)));
  }

  private void tell(String method, Object params) {
    process.send(Rpc.notification(method, params));
  }

  private void send(Question question, JsonObject params) {
    int id = ++counter;
    pending.put(id, question);
    process.send(Rpc.request(id, question.method(), params));
    if (question.method().equals(PROBE)) {
      unlessAnswered(id, PROBE_LIMIT_MILLIS, probe -> process.kill());
    } else {
      unlessAnswered(id, SLOW_MILLIS, slow -> watch(id, slow));
    }
  }

  private void watch(int id, Question slow) {
    unlessAnswered(id, ANSWER_LIMIT_MILLIS, hung -> process.kill());
    if (ready && !probing) {
      probing = true;
      send(new Question(slow.file(), PROBE, new JsonObject()), new JsonObject());
    }
  }

  /** The timer holds only the id: a question would keep its answer, of megabytes, alive. */
  private void unlessAnswered(int id, int millis, Consumer<Question> action) {
    Workspaces.task(() -> Optional.ofNullable(pending.get(id)).ifPresent(action)).schedule(millis);
  }

  private void receive(Message whole) {
    if (stopped) {
      return;
    }
    JsonObject message = whole.head();
    if (!message.has("method")) {
      Question question = pending.remove(message.get("id").getAsInt());
      if (question != null) {
        answer(question, whole);
      }
      return;
    }
    JsonObject params = message.getAsJsonObject("params");
    switch (message.get("method").getAsString()) {
      case "textDocument/publishDiagnostics" -> diagnosed(Rpc.file(params), params);
      case "$/progress" -> {
        indexed = params.getAsJsonObject("value").get("kind").getAsString().equals("end");
        listener.progressed();
      }
      case "workspace/applyEdit" -> Relay.applyEdit(params);
      default -> {}
    }
    JsonElement id = message.get("id");
    if (id != null) {
      process.send(Rpc.response(id, "result", Rpc.object(Map.of("applied", true))));
    }
  }

  /** The user waits for the first diagnostics, and types while later ones are made. */
  private void diagnosed(Path file, JsonObject diagnostics) {
    listener.diagnosed(file, diagnostics);
    if (!yielding && texts.containsKey(file)) {
      yielding = true;
      process.yieldToTyping();
    }
  }

  private void answer(Question question, Message response) {
    if (question.method().equals(PROBE)) {
      probing = false;
    } else if (question.method().equals("initialize")) {
      ready = true;
      tell("initialized", Map.of());
      listener.progressed();
    } else if (response.head().get("error") instanceof JsonObject error) {
      question.refuse(error.get("message").getAsString());
    } else {
      question.answer().complete(response);
    }
  }

  private void ended() {
    if (!stopped) {
      listener.crashed();
    }
  }
}
