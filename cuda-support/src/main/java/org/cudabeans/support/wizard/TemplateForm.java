package org.cudabeans.support.wizard;

import java.nio.file.Path;
import java.util.Optional;
import javax.swing.JList;
import javax.swing.ListSelectionModel;
import org.cudabeans.support.ui.FormRows;
import org.cudabeans.support.ui.LiveCheck;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.support.ui.Place;
import org.cudabeans.support.ui.PlaceFields;
import org.cudabeans.support.ui.TextRows;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.template.Template;
import org.openide.util.NbBundle.Messages;

/** Asks for a place and one of our templates. */
@Messages("TemplateLabel=&Template:")
final class TemplateForm implements ProjectForm {
  private record Request(Place place, Template template) implements ProjectRequest {
    @Override
    public Optional<String> problem() {
      return place.problem();
    }

    @Override
    public Created create() throws CudaException {
      Path folder = place.folder();
      Workbench.shared().create(folder, template);
      return new Created(folder, Optional.of(folder.resolve(template.mainSource())));
    }
  }

  private final PlaceFields place = new PlaceFields();
  private final JList<Template> templates = new JList<>(Template.values());
  private final Paragraph description = new Paragraph("", 2, 24);
  private Template template = Template.VECTOR_ADD;

  @Override
  public void addTo(FormRows rows, Runnable onEdit) {
    templates.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
    templates.setVisibleRowCount(Template.values().length);
    templates.setCellRenderer(new TextRows<>(Template::displayName));
    showTemplate();
    place.addTo(rows, onEdit);
    rows.addTallRow(Bundle.TemplateLabel(), templates, 0);
    rows.addNote(description);
    rows.addFiller();
    templates.addListSelectionListener(
        event -> {
          showTemplate();
          onEdit.run();
        });
    new LiveCheck()
        .start(
            Place::suggestion,
            suggestion -> {
              place.fillBlanks(suggestion);
              place.focusName();
            });
  }

  @Override
  public ProjectRequest request() {
    return new Request(place.place(), template);
  }

  /** One template always stays selected. */
  private void showTemplate() {
    if (!templates.isSelectionEmpty()) {
      template = templates.getSelectedValue();
    }
    templates.setSelectedValue(template, true);
    description.setText(template.description());
  }
}
