package org.cudabeans.toolchain.remote;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.store.SettingsFile;

/** The hosts that the user has added. Every call reads or writes the disk. */
public final class Hosts {
  private final SettingsFile file;

  public Hosts(Machine machine) {
    file = new SettingsFile(machine.settingsFolder().resolve("hosts.properties"));
  }

  /** Sorted by name. */
  public List<Host> all() throws CudaException {
    Map<String, Host> hosts = new TreeMap<>();
    file.read()
        .forEach(
            (key, value) -> {
              for (Host.Field field : Host.Field.values()) {
                if (key.endsWith("." + field.key())) {
                  String name = key.substring(0, key.lastIndexOf('.'));
                  hosts.put(
                      name, hosts.getOrDefault(name, new Host(name, Map.of())).with(field, value));
                }
              }
            });
    return List.copyOf(hosts.values());
  }

  /** One that was never added has no settings. */
  public Host named(String name) throws CudaException {
    return all().stream()
        .filter(host -> host.name().equals(name))
        .findAny()
        .orElse(new Host(name, Map.of()));
  }

  public void store(Host host) throws CudaException {
    host.verify();
    // A host with nothing else set is listed by this key.
    Map<String, String> set = new HashMap<>(Map.of(key(host.name(), Host.Field.SLURM), "false"));
    host.values().forEach((field, value) -> set.put(key(host.name(), field), value.strip()));
    file.change(set, keys(host.name()));
  }

  /** Nothing on the host is removed. */
  public void remove(String name) throws CudaException {
    file.change(Map.of(), keys(name));
  }

  private static Set<String> keys(String name) {
    return Stream.of(Host.Field.values())
        .map(field -> key(name, field))
        .collect(Collectors.toSet());
  }

  private static String key(String name, Host.Field field) {
    return name + "." + field.key();
  }
}
