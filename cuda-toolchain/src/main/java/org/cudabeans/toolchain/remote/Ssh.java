package org.cudabeans.toolchain.remote;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.advice.FixableException;
import org.cudabeans.toolchain.advice.Remedy;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.host.PlainCache;
import org.cudabeans.toolchain.host.Platform;
import org.cudabeans.toolchain.plan.Outcome;
import org.cudabeans.toolchain.plan.Plan;
import org.cudabeans.toolchain.store.CacheKey;

/**
 * The commands of the system's ssh for one host. Keys, jump hosts and the checking of host keys are
 * left to the user's own configuration.
 */
record Ssh(Machine machine, Host host, List<String> sharing) {
  private static final Pattern SETTING = Pattern.compile("(?m)^(\\w+) (.*)$");

  /** A socket's whole path must be under about 100 bytes. */
  private static final int SOCKET_NAME_LENGTH = 18;

  /** What a configuration may ask for in a login, and would get in a job's way. */
  private static final List<String> PLAIN_SESSION =
      List.of("-x", "-oRemoteCommand=none", "-oClearAllForwardings=yes", "-oEscapeChar=none");

  static Ssh to(Host host, Machine machine) throws CudaException {
    host.verify();
    if (machine.platform() == Platform.WINDOWS) {
      machine.platform().requireBuilds();
    }
    Ssh bare = new Ssh(machine, host, List.of());
    Outcome listing =
        Outcome.of(
            bare.plan(List.of(bare.program("ssh", "openssh-client"), "-G", "-T", host.name())),
            machine,
            Duration.ofSeconds(20));
    if (!listing.succeeded()) {
      throw new CudaException("ssh cannot read its configuration: " + listing.output().strip());
    }
    Map<String, String> configured = new HashMap<>();
    SETTING
        .matcher(listing.output())
        .results()
        .forEach(line -> configured.put(line.group(1), line.group(2)));
    List<String> sharing = new ArrayList<>();
    // A connection that the user shares already may have cost a second factor.
    if (!configured.containsKey("controlpath") || "false".equals(configured.get("controlmaster"))) {
      Path socket =
          PlainCache.privateFolder(machine)
              .resolve(new CacheKey().add(configured).name().substring(0, SOCKET_NAME_LENGTH));
      sharing.addAll(
          List.of("-oControlMaster=auto", "-oControlPath=" + socket, "-oControlPersist=600"));
    }
    if ("0".equals(configured.get("serveraliveinterval"))) {
      sharing.add("-oServerAliveInterval=10");
    }
    if ("none".equals(configured.get("connecttimeout"))) {
      sharing.add("-oConnectTimeout=20");
    }
    return new Ssh(machine, host, sharing);
  }

  /** Makes the shared connection, unless it is there. */
  Plan login() throws CudaException {
    List<String> command = new ArrayList<>(List.of(program("ssh", "openssh-client"), "-T"));
    command.addAll(PLAIN_SESSION);
    command.addAll(sharing);
    command.addAll(List.of(host.name(), "bash", "--login"));
    return plan(command);
  }

  /** The words must need no quoting, since the user's shell on the host may be of any kind. */
  Plan session(boolean onTerminal, List<String> words) throws CudaException {
    List<String> command = overSharedConnection();
    command.addAll(List.of(onTerminal ? "-tt" : "-T", "-q", host.name()));
    command.addAll(words);
    return plan(command);
  }

  Plan rsync(List<String> arguments) throws CudaException {
    // rsync has a quoting of its own, in which a quote is doubled.
    String shell =
        overSharedConnection().stream()
            .map(word -> "'" + word.replace("'", "''") + "'")
            .collect(Collectors.joining(" "));
    List<String> command =
        new ArrayList<>(List.of(program("rsync", "rsync"), "--rsh=" + shell + " -T"));
    command.addAll(arguments);
    return plan(command);
  }

  private List<String> overSharedConnection() throws CudaException {
    List<String> command =
        new ArrayList<>(
            List.of(program("ssh", "openssh-client"), "-oControlMaster=no", "-oBatchMode=yes"));
    command.addAll(PLAIN_SESSION);
    command.addAll(sharing);
    return command;
  }

  private Plan plan(List<String> command) {
    return new Plan(command, Path.of("/"), Map.of());
  }

  private String program(String name, String debianPackage) throws CudaException {
    String install = "sudo apt install " + debianPackage;
    return machine
        .program(name)
        .orElseThrow(
            () ->
                new FixableException(
                    "Running on a host needs "
                        + name
                        + " on this computer: install it with \""
                        + install
                        + "\".",
                    new Remedy.Command(install)))
        .toString();
  }

  /** Puts what ssh said before it gave up into words. */
  CudaException refusal(String said) {
    String name = host.name();
    if (said.contains("REMOTE HOST IDENTIFICATION HAS CHANGED")) {
      return new CudaException(
          "The key of %s is not the one in your known_hosts, so nothing was sent. Either the host was reinstalled, or another machine is posing as it: ask its administrator. \"ssh %s\" in a terminal shows the key, and how to replace the old one."
              .formatted(name, name));
    }
    if (said.contains("Host key verification failed")) {
      return new CudaException(
          "The key of %s is not known to ssh, so nothing was sent. Connect once with \"ssh %s\", and compare the fingerprint."
              .formatted(name, name));
    }
    List<String> lines = said.lines().filter(line -> !line.isBlank()).toList();
    String last = String.join(" ", lines.subList(Math.max(0, lines.size() - 2), lines.size()));
    return new CudaException(
        "Cannot connect to " + name + ": " + (last.isEmpty() ? "ssh gave no reason." : last));
  }
}
