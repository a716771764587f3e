package org.cudabeans.support.assist;

/** Keeps code from being read as markup. */
final class Html {
  private Html() {}

  static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  static String emphasize(String text, int start, int end) {
    return "%s<b>%s</b>%s"
        .formatted(
            escape(text.substring(0, start)),
            escape(text.substring(start, end)),
            escape(text.substring(end)));
  }
}
