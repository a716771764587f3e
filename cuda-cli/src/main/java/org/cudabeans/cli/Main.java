package org.cudabeans.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Installation;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code cudabeans} command. */
@Command(
    name = "cudabeans",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    sortOptions = false,
    description =
        "Builds and runs CUDA programs on a GPU or the CPU. With no command, opens the IDE.")
public final class Main {
  private static final Map<String, Class<?>> COMMANDS = commands();

  private Main() {}

  private static Map<String, Class<?>> commands() {
    Map<String, Class<?>> commands = new LinkedHashMap<>();
    commands.put("new", NewCommand.class);
    commands.put("build", BuildCommand.class);
    commands.put("clean", CleanCommand.class);
    commands.put("run", RunCommand.class);
    commands.put("debug", DebugCommand.class);
    commands.put("fetch", FetchCommand.class);
    commands.put("compdb", CompdbCommand.class);
    commands.put("toolkits", ToolkitsCommand.class);
    commands.put("hosts", HostsCommand.class);
    commands.put("devices", DevicesCommand.class);
    commands.put("doctor", DoctorCommand.class);
    commands.put("setup", SetupCommand.class);
    commands.put("help", HelpCommand.class);
    return commands;
  }

  public static void main(String[] arguments) {
    // Describing a command to picocli takes time, so only the one that was named is described.
    boolean named =
        arguments.length > 0 && COMMANDS.containsKey(arguments[0]) && !arguments[0].equals("help");
    CommandLine commandLine = named ? describe(Set.of(arguments[0])) : describeAll();
    commandLine.setExpandAtFiles(false);
    commandLine.setParameterExceptionHandler((failure, ignored) -> reportMisuse(failure));
    commandLine.setExecutionExceptionHandler(Main::reportFailure);
    System.exit(commandLine.execute(arguments));
  }

  static CommandLine describeAll() {
    return describe(COMMANDS.keySet());
  }

  private static CommandLine describe(Set<String> names) {
    CommandLine commandLine = new CommandLine(new Main());
    for (String name : names) {
      commandLine.addSubcommand(name, COMMANDS.get(name));
    }
    return commandLine;
  }

  private static int reportMisuse(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    Terminal.error(String.valueOf(failure.getMessage()).replaceFirst("^Error: ", ""));
    UnmatchedArgumentException.printSuggestions(failure, command.getErr());
    System.err.println("Try \"" + command.getCommandSpec().qualifiedName() + " --help\".");
    return CommandLine.ExitCode.USAGE;
  }

  private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) {
    Terminal.error(
        failure instanceof CudaException
            ? String.valueOf(failure.getMessage())
            : "CudaBeans itself failed, please report this: " + failure);
    return CommandLine.ExitCode.SOFTWARE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"CudaBeans " + Installation.version()};
    }
  }
}
