package org.cudabeans.support.properties;

import java.util.Optional;
import org.cudabeans.toolchain.project.Configuration;
import org.openide.util.NbBundle.Messages;

/** The level at which a value is set. A configuration inherits from {@link #ALL}. */
@Messages("AllConfigurations=All configurations")
enum Scope {
  ALL,
  RELEASE,
  DEBUG;

  Optional<Configuration> configuration() {
    return this == ALL ? Optional.empty() : Optional.of(Configuration.valueOf(name()));
  }

  String displayName() {
    return configuration().map(Configuration::displayName).orElse(Bundle.AllConfigurations());
  }
}
