package org.cudabeans.cli;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.Workbench;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.sample.Sample;
import org.cudabeans.toolchain.template.Template;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Creates a project from a template.")
final class NewCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "A new or empty folder.")
  Path folder = Path.of("");

  @Option(
      names = "--template",
      paramLabel = "NAME",
      completionCandidates = TemplateNames.class,
      description = "One of ${COMPLETION-CANDIDATES}. The first is the default.")
  String template = Template.VECTOR_ADD.id();

  @Option(
      names = "--sample",
      paramLabel = "DIR",
      description = "Copy this sample of cuda-samples or the classic SDK instead.")
  @Nullable Path sample;

  @Override
  public Integer call() throws CudaException {
    Path absolute = folder.toAbsolutePath().normalize();
    if (sample != null) {
      Workbench.shared().create(absolute, Sample.of(sample.toAbsolutePath().normalize()));
      Terminal.notice("Copied " + sample + " to " + folder + ".");
    } else {
      Template chosen = Template.named(template);
      Workbench.shared().create(absolute, chosen);
      Terminal.notice("Created " + folder.resolve(chosen.mainSource()) + " with its Makefile.");
    }
    Terminal.notice("Run it with: cudabeans run " + Shell.quote(folder.toString()));
    return 0;
  }

  static final class TemplateNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(Template.values()).map(Template::id).iterator();
    }
  }
}
