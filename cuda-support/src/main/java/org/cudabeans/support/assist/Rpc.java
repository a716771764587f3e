package org.cudabeans.support.assist;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openide.util.BaseUtilities;

/** The Language Server Protocol's messages, as JSON and as bytes. */
final class Rpc {
  static final Gson GSON = new GsonBuilder().serializeNulls().disableHtmlEscaping().create();
  private static final Pattern LENGTH = Pattern.compile("Content-Length: (\\d{1,9})");

  private Rpc() {}

  static JsonObject object(Map<String, ?> members) {
    return GSON.toJsonTree(members).getAsJsonObject();
  }

  static JsonObject notification(String method, Object params) {
    return object(Map.of("jsonrpc", "2.0", "method", method, "params", params));
  }

  static JsonObject request(int id, String method, Object params) {
    JsonObject request = notification(method, params);
    request.addProperty("id", id);
    return request;
  }

  /** The outcome is "result" or "error". */
  static Map<String, Object> response(JsonElement id, String outcome, Object value) {
    // The client makes a tree of a result that comes before its id.
    Map<String, Object> response = new LinkedHashMap<>(Map.of("jsonrpc", "2.0", "id", id));
    response.put(outcome, value);
    return response;
  }

  static Map<String, String> document(Path file) {
    return Map.of("uri", file.toUri().toString());
  }

  /** The file that the "uri" member names. */
  static Path file(JsonObject holder) {
    return BaseUtilities.toFile(URI.create(holder.get("uri").getAsString())).toPath();
  }

  static byte[] encode(Object message) {
    byte[] body = GSON.toJson(message).getBytes(UTF_8);
    ByteArrayOutputStream frame = new ByteArrayOutputStream();
    frame.writeBytes(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
    frame.writeBytes(body);
    return frame.toByteArray();
  }

  /** Blocks for the next message. The end of the stream is an {@link EOFException}. */
  static Message read(InputStream in) throws IOException {
    StringBuilder header = new StringBuilder();
    while (header.indexOf("\r\n\r\n", header.length() - 4) < 0) {
      int next = in.read();
      if (next < 0) {
        throw new EOFException();
      }
      header.append((char) next);
    }
    Matcher length = LENGTH.matcher(header);
    if (!length.find()) {
      throw new IOException("Not a message: " + header);
    }
    byte[] body = in.readNBytes(Integer.parseInt(length.group(1)));
    return Message.parse(new String(body, UTF_8));
  }
}
