package org.cudabeans.support.hosts;

import java.awt.BorderLayout;
import java.util.Optional;
import java.util.function.Supplier;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import org.cudabeans.support.ui.Controls;
import org.cudabeans.support.ui.Paragraph;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.remote.Prompts;
import org.cudabeans.toolchain.site.Site;
import org.openide.DialogDescriptor;
import org.openide.DialogDisplayer;
import org.openide.NotifyDescriptor;
import org.openide.util.Mutex;
import org.openide.util.NbBundle.Messages;

/** Puts ssh's questions as dialogs. Nothing that is typed in them is kept. */
@Messages({"# {0} - host", "SshTitle=Connecting to {0}", "SshYes=Yes", "SshAnswer=&Answer:"})
public record SshDialogs(String host) implements Prompts {
  /** A host, or with none this machine. Blocks. */
  public static Site site(Optional<String> host) throws CudaException {
    return Workbench.shared().site(host, host.map(SshDialogs::new));
  }

  @Override
  public boolean confirm(String question) {
    // Enter must not accept a key that nobody has looked at.
    return ask(
        () -> new Paragraph(question, 5, 52), Bundle.SshYes(), NotifyDescriptor.CANCEL_OPTION);
  }

  @Override
  public Optional<String> askSecret(String question) {
    JPasswordField secret = Mutex.EVENT.readAccess(() -> new JPasswordField(24));
    boolean given =
        ask(
            () -> {
              JPanel form = new JPanel(new BorderLayout(8, 8));
              form.add(new Paragraph(question, 2, 40), BorderLayout.NORTH);
              form.add(Controls.labelFor(secret, Bundle.SshAnswer()), BorderLayout.LINE_START);
              form.add(secret, BorderLayout.CENTER);
              return form;
            },
            NotifyDescriptor.OK_OPTION,
            NotifyDescriptor.OK_OPTION);
    return Mutex.EVENT.readAccess(
        () -> {
          Optional<String> answer =
              Optional.of(new String(secret.getPassword())).filter(any -> given);
          secret.setText("");
          return answer;
        });
  }

  private boolean ask(Supplier<JComponent> content, Object agreement, Object preselected) {
    return Mutex.EVENT.readAccess(
        () -> {
          JComponent shown = content.get();
          shown.setBorder(BorderFactory.createEmptyBorder(12, 12, 4, 12));
          DialogDescriptor dialog =
              new DialogDescriptor(
                  shown,
                  Bundle.SshTitle(host),
                  true,
                  new Object[] {agreement, NotifyDescriptor.CANCEL_OPTION},
                  preselected,
                  DialogDescriptor.DEFAULT_ALIGN,
                  null,
                  null);
          return agreement.equals(DialogDisplayer.getDefault().notify(dialog));
        });
  }
}
