package org.cudabeans.toolchain.remote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.host.Resources;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.plan.Shell;
import org.cudabeans.toolchain.site.Mirror;
import org.cudabeans.toolchain.site.Site;
import org.cudabeans.toolchain.store.CacheKey;
import org.cudabeans.toolchain.store.LocalDisk;

/**
 * One job's place on a host.
 *
 * @param machine with the environment of a login, after the host's set-up line
 * @param folder all that we keep there for this computer; its path needs no quoting
 */
record Login(Ssh ssh, Agent agent, Machine machine, Path folder) {
  static Login prepare(Ssh ssh, Agent agent) throws CudaException {
    Host host = ssh.host();
    String parent = host.get(Host.Field.FOLDER).orElse("~");
    String folder =
        agent
            .require(
                "enter " + parent + "/.cudabeans " + computerName(),
                "Cannot create a folder in " + parent)
            .strip();
    if (!PlainCache.isPlain(folder)) {
      throw new CudaException(
          "make cannot build in "
              + folder
              + " on "
              + host.name()
              + ": give the host a folder without spaces or other special characters.");
    }
    Path job = Path.of(folder, "jobs", agent.mark());
    agent.adopt(job);
    String settings =
        "srun_options=("
            + Shell.join(host.srunOptions())
            + ") uses_slurm="
            + (host.usesSlurm() ? "yes" : "");
    agent.require(
        "store "
            + job
            + "/step "
            + Shell.quote(Resources.text(Login.class, "step"))
            + " -x\nstore "
            + job
            + "/settings "
            + Shell.quote(settings)
            + " -x",
        "Cannot write " + job);
    String setUp = host.get(Host.Field.SET_UP).orElse(":");
    Outcome prepared = agent.run("set_up " + Shell.quote(setUp));
    if (!prepared.succeeded()) {
      throw agent.failure(
          "The set-up line \"" + setUp + "\" failed",
          prepared.output().isBlank() ? "exit status " + prepared.status() : prepared.output());
    }
    Map<String, String> environment = new HashMap<>();
    // What the set-up line printed comes first.
    HostDisk.fields(prepared.output()).stream()
        .skip(1)
        .map(variable -> variable.split("=", 2))
        .filter(variable -> variable.length == 2)
        .forEach(variable -> environment.put(variable[0], variable[1]));
    return new Login(ssh, agent, new Machine(Platform.LINUX, environment), Path.of(folder));
  }

  /** Keeps apart the computers of a class that shares one account on the host. */
  private static String computerName() throws CudaException {
    String identity = new LocalDisk().text(Path.of("/etc/machine-id"));
    return new CacheKey().add(identity).add(System.getProperty("user.home")).name().substring(0, 8);
  }

  String name() {
    return ssh.host().name();
  }

  HostDisk disk() {
    return new HostDisk(agent);
  }

  Mirror mirror() {
    return new Mirror(folder.resolve("files").toString());
  }

  Path cacheFolder() {
    return folder.resolve("cache");
  }

  Path jobFolder() {
    return folder.resolve("jobs").resolve(agent.mark());
  }

  /** Runs one of our scripts in the job's environment, and gives what it printed. */
  String survey(String script, List<String> arguments) throws CudaException {
    String command =
        "source "
            + jobFolder()
            + "/environment 2>/dev/null || :\nexport LC_ALL=C TMPDIR="
            + jobFolder()
            + "\n";
    List<String> words =
        new ArrayList<>(
            List.of("bash", "-c", script, "survey", cacheFolder().resolve("survey").toString()));
    words.addAll(arguments);
    String attempt = "Cannot look at the tools";
    String output = agent.require(command + Shell.join(words), attempt);
    if (Agent.FULL.matcher(output).find()) {
      throw agent.failure(attempt, output);
    }
    return output;
  }

  /** The plan goes to the host as a script, so that no login shell ever reads the user's words. */
  Plan reach(Plan plan, Site.Role role) throws CudaException {
    List<String> variables =
        plan.environment().entrySet().stream()
            .map(variable -> variable.getKey() + "=" + variable.getValue())
            .toList();
    String text =
        "cd "
            + Shell.quote(plan.folder().toString())
            + " || exit 126\n"
            + (variables.isEmpty() ? "" : "export " + Shell.join(variables) + "\n")
            + "exec "
            + Shell.join(plan.arguments())
            + "\n";
    String name = "plan-" + new CacheKey().add(text).name();
    disk().write(jobFolder().resolve(name), text);
    return ssh.session(
        role == Site.Role.PROGRAM_ON_TERMINAL || role == Site.Role.DEBUGGER,
        List.of(
            "env",
            "CUDABEANS_JOB=" + agent.mark(),
            "bash",
            jobFolder().resolve("step").toString(),
            role.name(),
            name));
  }
}
