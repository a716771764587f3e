package org.cudabeans.support.assist;

import java.awt.event.ActionEvent;
import javax.swing.text.JTextComponent;
import org.cudabeans.support.file.SourceFile;
import org.netbeans.api.editor.EditorActionNames;
import org.netbeans.api.editor.EditorActionRegistration;
import org.netbeans.api.editor.EditorActionRegistrations;
import org.netbeans.lib.editor.hyperlink.spi.HyperlinkType;
import org.netbeans.spi.editor.AbstractEditorAction;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.util.NbBundle.Messages;

/** Ctrl+B, which the LSP client lacks, and its neighbours in the editor's context menu. */
@EditorActionRegistrations({
  @EditorActionRegistration(
      name = EditorActionNames.gotoDeclaration,
      mimeType = SourceFile.CUDA,
      popupPath = "",
      popupPosition = 310),
  @EditorActionRegistration(
      name = EditorActionNames.gotoDeclaration,
      mimeType = SourceFile.CPP,
      popupPath = "",
      popupPosition = 310)
})
@ActionReferences({
  @ActionReference(
      path = "Editors/" + SourceFile.CUDA + "/Popup",
      id = @ActionID(category = "Refactoring", id = GoToDeclaration.FIND_USAGES),
      position = 320),
  @ActionReference(
      path = "Editors/" + SourceFile.CPP + "/Popup",
      id = @ActionID(category = "Refactoring", id = GoToDeclaration.FIND_USAGES),
      position = 320),
  @ActionReference(
      path = "Editors/" + SourceFile.CUDA + "/Popup",
      id = @ActionID(category = "Refactoring", id = GoToDeclaration.RENAME),
      position = 330,
      separatorAfter = 340),
  @ActionReference(
      path = "Editors/" + SourceFile.CPP + "/Popup",
      id = @ActionID(category = "Refactoring", id = GoToDeclaration.RENAME),
      position = 330,
      separatorAfter = 340)
})
@Messages("goto-declaration=Go to Declaration")
public final class GoToDeclaration extends AbstractEditorAction {
  static final String FIND_USAGES = "org.netbeans.modules.refactoring.api.ui.WhereUsedAction";
  static final String RENAME = "org.netbeans.modules.refactoring.api.ui.RenameAction";

  @Override
  protected void actionPerformed(ActionEvent event, JTextComponent editor) {
    new Definitions()
        .performClickAction(
            editor.getDocument(), editor.getCaretPosition(), HyperlinkType.GO_TO_DECLARATION);
  }
}
