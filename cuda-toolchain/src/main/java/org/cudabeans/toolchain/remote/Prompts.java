package org.cudabeans.toolchain.remote;

import java.util.Optional;

/** Puts ssh's questions to the user. Each method blocks, on a thread of its own. */
public interface Prompts {
  /** Such as whether to trust a host's key. */
  boolean confirm(String question);

  /** A password, a passphrase or a code; empty if the user declines. */
  Optional<String> askSecret(String question);
}
