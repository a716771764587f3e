package org.cudabeans.support.run;

import java.util.List;
import java.util.stream.Stream;
import org.netbeans.spi.project.ActionProvider;
import org.openide.util.NbBundle.Messages;

/** The standard project actions, each as the phases that it goes through. */
enum Command {
  BUILD(ActionProvider.COMMAND_BUILD),
  CLEAN(ActionProvider.COMMAND_CLEAN),
  REBUILD(ActionProvider.COMMAND_REBUILD),
  RUN(ActionProvider.COMMAND_RUN),
  CHECK(ProjectRunner.COMMAND_CHECK),
  FETCH("cuda.fetch"),
  DEBUG(ActionProvider.COMMAND_DEBUG),
  DEBUG_WITH_CHECKS(ProjectRunner.COMMAND_DEBUG_WITH_CHECKS);

  @Messages({
    "PhaseClean=Clean",
    "PhaseBuild=Build",
    "PhaseRun=Run",
    "PhaseCheck=Run with checks",
    "PhaseDebug=Debug",
    "PhaseFetch=Fetch"
  })
  enum Phase {
    CLEAN,
    BUILD,
    RUN,
    CHECK,
    DEBUG,
    FETCH;

    boolean startsProgram() {
      return this == RUN || this == CHECK || this == DEBUG;
    }

    String displayName() {
      return switch (this) {
        case CLEAN -> Bundle.PhaseClean();
        case BUILD -> Bundle.PhaseBuild();
        case RUN -> Bundle.PhaseRun();
        case CHECK -> Bundle.PhaseCheck();
        case DEBUG -> Bundle.PhaseDebug();
        case FETCH -> Bundle.PhaseFetch();
      };
    }
  }

  private final String id;

  Command(String id) {
    this.id = id;
  }

  static Command withId(String id) {
    return Stream.of(values())
        .filter(command -> command.id.equals(id))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException(id));
  }

  String id() {
    return id;
  }

  List<Phase> phases() {
    return switch (this) {
      case BUILD -> List.of(Phase.BUILD);
      case CLEAN -> List.of(Phase.CLEAN);
      case FETCH -> List.of(Phase.FETCH);
      case REBUILD -> List.of(Phase.CLEAN, Phase.BUILD);
      case RUN -> List.of(Phase.BUILD, Phase.RUN);
      case CHECK -> List.of(Phase.BUILD, Phase.CHECK);
      case DEBUG, DEBUG_WITH_CHECKS -> List.of(Phase.BUILD, Phase.DEBUG);
    };
  }

  boolean startsProgram() {
    return phases().stream().anyMatch(Phase::startsProgram);
  }

  /** The name of the last phase, which is what the user is after. */
  String displayName() {
    return phases().get(phases().size() - 1).displayName();
  }
}
