package org.cudabeans.support.assist;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.swing.text.Document;
import javax.swing.text.Element;
import org.cudabeans.toolchain.CudaException;
import org.openide.util.Exceptions;

/** A request about a file. It outlives a server that is replaced. */
record Question(Path file, String method, JsonObject params, CompletableFuture<Message> answer) {
  private static final int PATIENCE_SECONDS = 10;

  Question(Path file, String method, JsonObject params) {
    this(file, method, params, new CompletableFuture<>());
  }

  /** Asks about a place in a document, unless that has no file. For any thread. */
  static Optional<Question> ask(String method, Document document, int offset) {
    JsonObject position = new JsonObject();
    document.render(
        () -> {
          Element lines = document.getDefaultRootElement();
          int line = lines.getElementIndex(offset);
          position.addProperty("line", line);
          position.addProperty("character", offset - lines.getElement(line).getStartOffset());
        });
    JsonObject params = Rpc.object(Map.of("position", position));
    return Editors.fileOf(document).map(file -> Workspaces.ask(new Question(file, method, params)));
  }

  /** The parameters, for a server that knows the text as {@code name}. */
  JsonObject paramsFor(Path name) {
    JsonObject copy = params.deepCopy();
    copy.add("textDocument", Rpc.object(Rpc.document(name)));
    return copy;
  }

  /** Whether a half-built index would make the answer incomplete. */
  boolean needsIndex() {
    return method.equals("textDocument/rename") || method.equals("textDocument/references");
  }

  /** Whether the answer covers the whole text, and is of use only while that is unchanged. */
  boolean isAboutWholeText() {
    return method.equals("textDocument/foldingRange")
        || method.equals("textDocument/documentSymbol");
  }

  void refuse(String reason) {
    answer.completeExceptionally(new CudaException(reason));
  }

  void whenAnswered(Consumer<Message> result, Consumer<String> refusal) {
    answer
        .handle(
            (value, failure) -> {
              if (failure == null) {
                result.accept(value);
              } else {
                refusal.accept(String.valueOf(failure.getMessage()));
              }
              return null;
            })
        .exceptionally(
            bug -> {
              Exceptions.printStackTrace(bug);
              return null;
            });
  }

  /** Blocks. Empty if the question is refused, or its answer is null or late. */
  Optional<JsonObject> await() {
    try {
      return answer.get(PATIENCE_SECONDS, TimeUnit.SECONDS).result() instanceof JsonObject result
          ? Optional.of(result)
          : Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.empty();
    } catch (ExecutionException | TimeoutException unanswered) {
      return Optional.empty();
    }
  }
}
