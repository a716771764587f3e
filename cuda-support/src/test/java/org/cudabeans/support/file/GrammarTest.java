package org.cudabeans.support.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.tm4e.core.grammar.IGrammar;
import org.eclipse.tm4e.core.grammar.IStateStack;
import org.eclipse.tm4e.core.grammar.IToken;
import org.eclipse.tm4e.core.grammar.ITokenizeLineResult;
import org.eclipse.tm4e.core.registry.IGrammarSource;
import org.eclipse.tm4e.core.registry.IRegistryOptions;
import org.eclipse.tm4e.core.registry.Registry;
import org.junit.jupiter.api.Test;

/** Runs our grammars in the engine that NetBeans uses, line by line as it does. */
class GrammarTest {
  @Test
  void makefile() {
    assertThat(highlight(load("make"), "A := $(B) # c\nall: x\ninclude y\n"))
        .containsExactly(
            "builtin A", "builtin $(B)", "line # c", "function all", "control include");
  }

  @Test
  void cmake() {
    assertThat(highlight(load("cmake"), "set(A ON \"${B}\" 3.18 k2.cu) #[[ c\n]] # d"))
        .containsExactly(
            "command set",
            "language ON",
            "double \"",
            "builtin ${B}",
            "double \"",
            "numeric 3.18",
            "block #[[ c\n]]",
            "line # d");
  }

  @Test
  void ptx() {
    assertThat(
            highlight(
                load("ptx"), "\t.reg .f32 %f<4>;\n\t@%p1 bra $L__BB0_2;\n\tmov.u32 %r3, %tid.x;"))
        .containsExactly(
            "directive .reg",
            "directive .f32",
            "builtin %f",
            "numeric 4",
            "builtin %p1",
            "instruction bra",
            "instruction mov.u32",
            "builtin %r3",
            "builtin %tid.x");
  }

  @Test
  void sass() {
    assertThat(highlight(load("sass"), "  /*0010*/ @P0 LDG.E R4, [R4.64+0x10] ;"))
        .containsExactly(
            "block /*0010*/",
            "builtin P0",
            "instruction LDG.E",
            "builtin R4",
            "builtin R4.64",
            "numeric 0x10");
  }

  /** Each coloured run as the last part of its scope's name, a space, and its text. */
  private static List<String> highlight(IGrammar grammar, String source) {
    List<String> runs = new ArrayList<>();
    IStateStack state = null;
    String previous = "";
    for (String line : source.split("(?<=\n)")) {
      ITokenizeLineResult<IToken[]> result =
          grammar.tokenizeLine(line, state, Duration.ofMinutes(1));
      state = result.getRuleStack();
      for (IToken token : result.getTokens()) {
        List<String> scopes = token.getScopes();
        String kind =
            scopes.size() == 1 ? "" : scopes.get(scopes.size() - 1).replaceAll(".*\\.", "");
        int end = Math.min(token.getEndIndex(), line.length());
        String text = line.substring(Math.min(token.getStartIndex(), end), end);
        if (!kind.isEmpty()) {
          runs.add(kind.equals(previous) ? runs.remove(runs.size() - 1) + text : kind + " " + text);
        }
        previous = kind;
      }
    }
    return runs;
  }

  private static IGrammar load(String language) {
    IRegistryOptions resources =
        new IRegistryOptions() {
          @Override
          public IGrammarSource getGrammarSource(String scope) {
            String file = scope.replace("source.cudabeans.", "") + ".tmLanguage.json";
            String folder = file.matches("(ptx|sass).*") ? "/org/cudabeans/support/listing/" : "";
            return IGrammarSource.fromResource(GrammarTest.class, folder + file);
          }
        };
    return new Registry(resources).loadGrammar("source.cudabeans." + language);
  }
}
