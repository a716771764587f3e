package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.awt.EventQueue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.cudabeans.toolchain.host.Resources;
import org.jspecify.annotations.Nullable;
import org.netbeans.modules.lsp.client.spi.LanguageServerProvider.LanguageServerDescription;
import org.openide.awt.StatusDisplayer;
import org.openide.util.NbBundle.Messages;

/**
 * What NetBeans' LSP client takes for a server. The client makes one for each project or folder;
 * they are all alike, since a request goes to the workspace of the file that it names.
 */
final class Relay {
  private static final int URGENT_MILLIS = 3_000;
  private static final int REQUEST_FAILED = -32_803;

  /** Any client shows what a server says unasked, about any file. */
  private static @Nullable Relay announcer;

  /** The first diagnostics can come before the first client. */
  private static final List<JsonObject> UNANNOUNCED = new ArrayList<>();

  private static volatile boolean silenced;

  private final BlockingQueue<byte[]> toClient = new LinkedBlockingQueue<>();

  /** Stands for the workspace in requests that name no file. */
  private volatile @Nullable Path lastFile;

  LanguageServerDescription connect() {
    // The stream takes its first part at once.
    toClient.add(new byte[0]);
    return LanguageServerDescription.create(
        new SequenceInputStream(new Answers()), new Requests(), null);
  }

  static void publish(JsonObject params, String text) {
    Diagnostics.fit(params.getAsJsonArray("diagnostics"), text);
    announce(Rpc.notification("textDocument/publishDiagnostics", params));
  }

  static void applyEdit(JsonObject params) {
    announce(Rpc.request(0, "workspace/applyEdit", params));
  }

  private static synchronized void announce(JsonObject message) {
    if (announcer == null) {
      UNANNOUNCED.add(message);
    } else {
      announcer.send(message);
    }
  }

  private static synchronized void volunteer(Relay relay) {
    if (announcer == null) {
      announcer = relay;
      UNANNOUNCED.forEach(relay::send);
      UNANNOUNCED.clear();
    }
  }

  private void send(Object message) {
    if (!silenced) {
      toClient.add(Rpc.encode(message));
    }
  }

  /** Once the IDE is exiting, the client can no longer load the classes to read a message. */
  static void silence() {
    silenced = true;
  }

  private void receive(JsonObject message) {
    if (!message.has("method")) {
      return;
    }
    String method = message.get("method").getAsString();
    JsonElement id = message.get("id");
    if (method.equals("initialize")) {
      String capabilities = Resources.text(Relay.class, "capabilities.json");
      send(Rpc.response(id, "result", JsonParser.parseString(capabilities)));
    } else if (method.equals("initialized")) {
      volunteer(this);
    } else if (id != null) {
      forward(id, method, message.get("params") instanceof JsonObject all ? all : new JsonObject());
    }
  }

  @Messages("ServerBusy=clangd is busy. Try again in a moment.")
  private void forward(JsonElement id, String method, JsonObject params) {
    if (params.get("textDocument") instanceof JsonObject document) {
      boolean onDisk = document.get("uri").getAsString().startsWith("file:");
      lastFile = onDisk ? Rpc.file(document) : null;
    }
    Path file = lastFile;
    // The client garbles signatures, so they are left to CallHelp.
    if (file == null || method.equals("textDocument/signatureHelp")) {
      refuse(id, method, Bundle.NotAssisted());
      return;
    }
    Question question = Workspaces.ask(new Question(file, method, params));
    // The user waits for these: the formatter holds the document's lock.
    if (EventQueue.isDispatchThread() || method.equals("textDocument/rangeFormatting")) {
      Workspaces.task(() -> question.refuse(Bundle.ServerBusy())).schedule(URGENT_MILLIS);
      question.whenAnswered(result -> {}, StatusDisplayer.getDefault()::setStatusText);
    }
    question.whenAnswered(
        result -> send(Rpc.response(id, "result", tidy(question, result))),
        reason -> refuse(id, method, reason));
  }

  private static Object tidy(Question question, Message answer) {
    Path file = question.file();
    return switch (question.method()) {
      case "textDocument/documentSymbol" -> Outline.of(answer);
      case "textDocument/foldingRange" ->
          Folds.of(answer, Workspaces.of(file).textOf(file).orElse(""));
      case "textDocument/completion" -> Proposals.of(answer);
      default -> answer.result();
    };
  }

  /** Only a rename shows an error properly; elsewhere the client would show its stack trace. */
  private void refuse(JsonElement id, String method, String reason) {
    switch (method) {
      case "textDocument/rename" ->
          send(
              Rpc.response(
                  id, "error", Rpc.object(Map.of("code", REQUEST_FAILED, "message", reason))));
      case "textDocument/signatureHelp" -> send(Rpc.response(id, "result", JsonNull.INSTANCE));
      default -> send(Rpc.response(id, "result", new JsonArray()));
    }
  }

  /** The client flushes after each message. */
  private final class Requests extends ByteArrayOutputStream {
    @Override
    public void flush() throws IOException {
      byte[] frame = toByteArray();
      reset();
      receive(Rpc.read(new ByteArrayInputStream(frame)).head());
    }
  }

  // SequenceInputStream takes nothing else.
  @SuppressWarnings("JdkObsolete")
  private final class Answers implements Enumeration<InputStream> {
    @Override
    public boolean hasMoreElements() {
      return !Thread.currentThread().isInterrupted();
    }

    @Override
    public InputStream nextElement() {
      try {
        return new ByteArrayInputStream(toClient.take());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return InputStream.nullInputStream();
      }
    }
  }
}
