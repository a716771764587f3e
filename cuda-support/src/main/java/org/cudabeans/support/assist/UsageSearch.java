package org.cudabeans.support.assist;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import javax.swing.text.Document;
import org.jspecify.annotations.Nullable;
import org.netbeans.modules.refactoring.api.AbstractRefactoring;
import org.netbeans.modules.refactoring.api.Problem;
import org.netbeans.modules.refactoring.spi.RefactoringElementsBag;
import org.netbeans.modules.refactoring.spi.RefactoringPlugin;
import org.netbeans.modules.refactoring.spi.RefactoringPluginFactory;
import org.openide.util.lookup.ServiceProvider;

/** Find Usages. The LSP client's own reads each line as HTML, which garbles every launch. */
final class UsageSearch implements RefactoringPlugin {
  record Subject(Document document, Span name) {}

  private final AbstractRefactoring query;
  private final Subject subject;
  private volatile Optional<Question> asked = Optional.empty();

  private UsageSearch(AbstractRefactoring query, Subject subject) {
    this.query = query;
    this.subject = subject;
  }

  @Override
  public @Nullable Problem prepare(RefactoringElementsBag usages) {
    asked = Question.ask("textDocument/references", subject.document(), subject.name().start());
    if (asked.isEmpty()) {
      return null;
    }
    try {
      for (Place place : Place.all(asked.get().answer().get())) {
        Usage.at(place).ifPresent(usage -> usages.add(query, usage));
      }
      return null;
    } catch (CancellationException | InterruptedException stopped) {
      return null;
    } catch (ExecutionException refused) {
      return new Problem(true, Objects.requireNonNull(refused.getCause()).getMessage());
    } catch (IOException unreadable) {
      return new Problem(true, unreadable.getLocalizedMessage());
    }
  }

  @Override
  public void cancelRequest() {
    asked.ifPresent(question -> question.answer().cancel(false));
  }

  @Override
  public @Nullable Problem preCheck() {
    return null;
  }

  @Override
  public @Nullable Problem checkParameters() {
    return null;
  }

  @Override
  public @Nullable Problem fastCheckParameters() {
    return null;
  }

  @ServiceProvider(service = RefactoringPluginFactory.class)
  public static final class Factory implements RefactoringPluginFactory {
    @Override
    public @Nullable RefactoringPlugin createInstance(AbstractRefactoring refactoring) {
      Subject subject = refactoring.getRefactoringSource().lookup(Subject.class);
      return subject == null ? null : new UsageSearch(refactoring, subject);
    }
  }
}
