package org.cudabeans.toolchain.editor;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Corrects the diagnostics in which clangd 19 to 21 refuse what nvcc and clangd 22 accept. */
public final class BlindSpots {
  private static final int INFORMATION = 3;
  private static final String UNCHECKED_LAUNCH =
      "This clangd cannot check a launch in device code; the build does. clangd 22 can.";
  private static final Pattern LAUNCH_AFTER_NAME = Pattern.compile("\\s*(<[^;]*?>)?\\s*<<<");

  /** After static or extern, nvcc refuses alignas too. */
  private static final Pattern LEADING_SHARED = Pattern.compile("(.*[;{}])?\\s*__shared__\\s*");

  private final List<String> lines;
  private final List<String> placesOfFalseErrors = new ArrayList<>();

  private BlindSpots(String text) {
    lines = text.lines().toList();
  }

  /** Changes {@code diagnostics}, which clangd published for {@code text}, in place. */
  public static void correct(JsonArray diagnostics, String text) {
    if (!diagnostics.isEmpty()) {
      new BlindSpots(text).correct(diagnostics.asList());
    }
  }

  private void correct(List<JsonElement> diagnostics) {
    for (JsonElement each : List.copyOf(diagnostics)) {
      JsonObject found = each.getAsJsonObject();
      if (isLaunchInDeviceCode(found)) {
        placesOfFalseErrors.add(place(found));
        found.addProperty("severity", INFORMATION);
        found.addProperty("message", UNCHECKED_LAUNCH);
      } else if (isLaunchSetUp(found) || isAlignedShared(found)) {
        diagnostics.remove(found);
      }
    }
    // A note stands at a declaration, and quotes the error that it belongs to.
    diagnostics.removeIf(
        note -> placesOfFalseErrors.stream().anyMatch(message(note.getAsJsonObject())::contains));
  }

  private boolean isLaunchInDeviceCode(JsonObject found) {
    boolean refusedKernel =
        says(found, "ref_bad_target", "Reference to __global__ function")
            || says(found, "ovl_no_viable_function_in_call", "call to __global__ function from");
    String line = line(found, "end");
    return refusedKernel
        && LAUNCH_AFTER_NAME.matcher(line.substring(column(found, "end", line))).lookingAt();
  }

  private static boolean isLaunchSetUp(JsonObject found) {
    return says(found, "ref_bad_target", "'__cudaPushCallConfiguration'");
  }

  private boolean isAlignedShared(JsonObject found) {
    String line = line(found, "start");
    int start = column(found, "start", line);
    return says(found, "attributes_not_allowed", "")
        && line.startsWith("alignas", start)
        && LEADING_SHARED.matcher(line.substring(0, start)).matches();
  }

  private static boolean says(JsonObject found, String code, String words) {
    return found.has("code")
        && found.get("code").getAsString().equals(code)
        && message(found).contains(words);
  }

  private static String message(JsonObject found) {
    return found.get("message").getAsString();
  }

  private static String place(JsonObject found) {
    return ":%s:%s: error: "
        .formatted(position(found, "start", "line") + 1, position(found, "start", "character") + 1);
  }

  /** The text may be newer than the diagnostics, and shorter. */
  private String line(JsonObject found, String side) {
    int number = position(found, side, "line");
    return number < lines.size() ? lines.get(number) : "";
  }

  private static int column(JsonObject found, String side, String line) {
    return Math.min(position(found, side, "character"), line.length());
  }

  private static int position(JsonObject found, String side, String part) {
    return found.getAsJsonObject("range").getAsJsonObject(side).get(part).getAsInt();
  }
}
