package org.cudabeans.support.doctor;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import org.jspecify.annotations.Nullable;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbBundle.Messages;

/** Tools > Check CUDA Setup. */
@ActionID(category = "Tools", id = "org.cudabeans.support.doctor.CheckSetup")
@ActionRegistration(displayName = "#CheckSetupAction")
@ActionReference(path = "Menu/Tools", position = 140)
@Messages("CheckSetupAction=Check CUDA &Setup")
public final class CheckSetup implements ActionListener {
  private @Nullable DoctorDialog dialog;

  @Override
  public void actionPerformed(ActionEvent event) {
    if (dialog == null || !dialog.isOpen()) {
      dialog = new DoctorDialog();
    }
    dialog.show();
  }
}
