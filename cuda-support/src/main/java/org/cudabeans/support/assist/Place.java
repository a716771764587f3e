package org.cudabeans.support.assist;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;

/** A name in a file, as the server counts: from zero. */
record Place(FileObject file, int line, int start, int end) {
  /** Those of an answer's locations whose files exist. Reads the disk. */
  static List<Place> all(Message answer) {
    List<Place> places = new ArrayList<>();
    for (JsonElement element :
        answer.result() instanceof JsonArray array ? array : new JsonArray()) {
      JsonObject location = element.getAsJsonObject();
      JsonObject start = location.getAsJsonObject("range").getAsJsonObject("start");
      JsonObject end = location.getAsJsonObject("range").getAsJsonObject("end");
      FileObject file = FileUtil.toFileObject(FileUtil.normalizeFile(Rpc.file(location).toFile()));
      if (file != null) {
        places.add(
            new Place(
                file,
                start.get("line").getAsInt(),
                start.get("character").getAsInt(),
                end.get("character").getAsInt()));
      }
    }
    return places;
  }
}
