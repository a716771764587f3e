package org.cudabeans.support.assist;

import java.io.IOException;
import java.util.Optional;
import javax.swing.text.Position;
import javax.swing.text.StyledDocument;
import org.netbeans.modules.refactoring.spi.SimpleRefactoringElementImplementation;
import org.openide.filesystems.FileObject;
import org.openide.text.CloneableEditorSupport;
import org.openide.text.NbDocument;
import org.openide.text.PositionBounds;
import org.openide.util.Lookup;

/** A row of the Usages window. */
final class Usage extends SimpleRefactoringElementImplementation {
  private final Place place;
  private final String line;
  private final PositionBounds bounds;

  private Usage(Place place, String line, PositionBounds bounds) {
    this.place = place;
    this.line = line;
    this.bounds = bounds;
  }

  /** Empty if the file has changed so much since it was indexed that it has no such place. */
  static Optional<Usage> at(Place place) throws IOException {
    CloneableEditorSupport editor = place.file().getLookup().lookup(CloneableEditorSupport.class);
    if (editor == null) {
      return Optional.empty();
    }
    StyledDocument document = editor.openDocument();
    if (place.line() >= NbDocument.findLineRootElement(document).getElementCount()) {
      return Optional.empty();
    }
    String line = editor.getLineSet().getCurrent(place.line()).getText();
    if (line == null || place.start() > place.end() || place.end() > line.length()) {
      return Optional.empty();
    }
    int offset = NbDocument.findLineOffset(document, place.line());
    PositionBounds bounds =
        new PositionBounds(
            editor.createPositionRef(offset + place.start(), Position.Bias.Forward),
            editor.createPositionRef(offset + place.end(), Position.Bias.Backward));
    return Optional.of(new Usage(place, line, bounds));
  }

  @Override
  public String getText() {
    return line.strip();
  }

  @Override
  public String getDisplayText() {
    return Html.emphasize(line, place.start(), place.end()).strip();
  }

  @Override
  public void performChange() {}

  @Override
  public Lookup getLookup() {
    return Lookup.EMPTY;
  }

  @Override
  public FileObject getParentFile() {
    return place.file();
  }

  @Override
  public PositionBounds getPosition() {
    return bounds;
  }
}
