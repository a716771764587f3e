package org.cudabeans.support.assist;

import javax.swing.event.ChangeListener;
import org.jspecify.annotations.Nullable;
import org.netbeans.modules.refactoring.api.AbstractRefactoring;
import org.netbeans.modules.refactoring.api.Problem;
import org.netbeans.modules.refactoring.api.WhereUsedQuery;
import org.netbeans.modules.refactoring.spi.ui.CustomRefactoringPanel;
import org.netbeans.modules.refactoring.spi.ui.RefactoringUI;
import org.openide.util.HelpCtx;
import org.openide.util.NbBundle.Messages;
import org.openide.util.lookup.Lookups;

/** Heads the Usages window. There is nothing to ask first. */
final class UsagesUi implements RefactoringUI {
  private final String name;
  private final WhereUsedQuery query;

  UsagesUi(UsageSearch.Subject subject) {
    name = subject.name().text();
    query = new WhereUsedQuery(Lookups.singleton(subject));
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  @Messages({"# {0} - name", "UsagesOf=Usages of {0}"})
  public String getDescription() {
    return Bundle.UsagesOf(Html.escape(name));
  }

  @Override
  public boolean isQuery() {
    return true;
  }

  @Override
  public boolean hasParameters() {
    return false;
  }

  @Override
  public @Nullable CustomRefactoringPanel getPanel(ChangeListener parent) {
    return null;
  }

  @Override
  public @Nullable Problem setParameters() {
    return null;
  }

  @Override
  public @Nullable Problem checkParameters() {
    return null;
  }

  @Override
  public AbstractRefactoring getRefactoring() {
    return query;
  }

  @Override
  public HelpCtx getHelpCtx() {
    return HelpCtx.DEFAULT_HELP;
  }
}
