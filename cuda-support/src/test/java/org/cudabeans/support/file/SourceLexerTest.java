package org.cudabeans.support.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultStyledDocument;
import org.junit.jupiter.api.Test;
import org.netbeans.api.lexer.Language;
import org.netbeans.api.lexer.TokenHierarchy;
import org.netbeans.api.lexer.TokenSequence;

/** The lexer together with {@link Words}, in NetBeans' own token hierarchy. */
class SourceLexerTest {
  private static final List<String> WITHIN_A_LINE =
      List.of("<<<", ">>>", "\"", "'", "(", "#if ", "1e", " ", "k", "//", "<", "\\n", "ü", "u8");
  private static final List<String> ANY =
      List.of(
          "<<<",
          ">",
          ";",
          "\"",
          "'",
          "/",
          "*",
          "\n",
          "\n",
          "\\",
          "R\"(",
          ")\"",
          "R\"x(",
          ")x\"",
          "#include ",
          "#error",
          "# pragma ",
          "operator",
          "1",
          "k",
          " ",
          "L",
          "\\x4");

  @Test
  void qualifiersBuiltInsAndVectorTypes() {
    assertThat(highlight("__global__ void k(float4 *p) { p[threadIdx.x]; __syncthreads(); }"))
        .containsExactly(
            "qualifier __global__",
            "keyword void",
            "keyword float4",
            "builtin threadIdx",
            "intrinsic __syncthreads");
    assertThat(highlight("cudaError_t e = atomicAdd_block(__shfl_down_sync);"))
        .containsExactly(
            "keyword cudaError_t", "intrinsic atomicAdd_block", "intrinsic __shfl_down_sync");
  }

  @Test
  void partsOfLongerNamesAreNotKeywords() {
    assertThat(highlight("my__global__ threadIdx2 float5 integer x1 größeint cudaFree")).isEmpty();
  }

  @Test
  void onlyLaunchesHaveLaunchBrackets() {
    assertThat(highlight("k<<<n >> s,\n f<g<T>>>>>(a); A<B<C<D>>> x; operator<<<T>(a<b<c<d>>>)"))
        .containsExactly("launch <<<", "launch >>>", "keyword operator");
  }

  @Test
  void rawStringEndsOnlyAtItsDelimiter() {
    assertThat(highlight("u8R\"x(a )\" int\n// )x\" int"))
        .containsExactly("string u8R\"x(a )\" int\n// )x\"", "keyword int");
  }

  @Test
  void stringsKeepTheirPrefixAndShowTheirEscapes() {
    assertThat(highlight("L\"a\\\"\\x41;\\1234\" FOR\"(\" int"))
        .containsExactly(
            "string L\"a",
            "escape \\\"\\x41",
            "string ;",
            "escape \\123",
            "string 4\"",
            "string \"(\"",
            "keyword int");
  }

  @Test
  void digitSeparatorStartsNoCharacter() {
    assertThat(highlight("1'000'000 + .5e-3f - '\"' + 0xF'F'Fu + u8'\\'' + '\\\\' + a.x"))
        .containsExactly(
            "number 1'000'000",
            "number .5e-3f",
            "char '\"'",
            "number 0xF'F'Fu",
            "char u8'\\''",
            "char '\\\\'");
  }

  @Test
  void directives() {
    assertThat(highlight("#include <float.h>\n  # pragma unroll 4\n#error it's int\nf(#error, 1)"))
        .containsExactly(
            "directive #include",
            "string <float.h>",
            "directive # pragma unroll",
            "number 4",
            "directive #error",
            "string it's int",
            "number 1");
  }

  @Test
  void byteOrderMarkHidesNoDirective() {
    assertThat(highlight((char) 0xFEFF + "#pragma once")).containsExactly("directive #pragma once");
  }

  @Test
  void commentsEndWhereTheCompilerEndsThem() {
    assertThat(highlight("// a \\\nint\nint /*/ int\n**/ 1 / 2"))
        .containsExactly(
            "comment // a \\\nint", "keyword int", "comment /*/ int\n**/", "number 1", "number 2");
  }

  @Test
  void hostCodeHasNoCudaKeywords() {
    assertThat(highlight("int threadIdx; k<<<n>>>", SourceLanguage.cpp(), Dialect.CPP))
        .containsExactly("keyword int");
  }

  @Test
  void wordIsCutToTheStretchThatIsAskedFor() {
    Words words = new Words(lex("int unsigned x; int"), Dialect.CUDA, 6, 9);

    assertThat(words.next()).contains(new Words.Word(6, 9, Dialect.Meaning.KEYWORD));
    assertThat(words.next()).isEmpty();
  }

  @Test
  void halfTypedCodeDoesNotColourTheNextStatement() {
    Random random = new Random(1);
    for (int round = 0; round < 3_000; round++) {
      String line = jumble(random, WITHIN_A_LINE, 8);
      List<String> expected = new ArrayList<>(highlight(line));
      expected.add("keyword int");
      assertThat(highlight(line + "\n;\nA<B<C<D>>> x; int")).as(line).isEqualTo(expected);
    }
  }

  @Test
  void afterAnyEditTheTokensAreThoseOfTheNewText() throws BadLocationException {
    Random random = new Random(2);
    for (int round = 0; round < 200; round++) {
      DefaultStyledDocument document = document(jumble(random, ANY, 30));
      for (int edit = 0; edit < 30; edit++) {
        int at = random.nextInt(document.getLength() + 1);
        int removed = Math.min(random.nextInt(3), document.getLength() - at);
        document.replace(at, removed, jumble(random, ANY, random.nextInt(2)), null);

        // A document ends in a line break that is not part of its length.
        String text = document.getText(0, document.getLength() + 1);
        assertThat(tokens(document)).as(text).isEqualTo(tokens(lex(text)));
      }
    }
  }

  @Test
  void nameBecomesATokenOnlyWhereItIsWholeAndCode() throws BadLocationException {
    DefaultStyledDocument document = document("R+aR+Ra R\"(R)\"");

    SourceLanguage.makeTokenOf("R", document);

    assertThat(tokens(document))
        .containsExactly("CODE R", "CODE +aR+Ra ", "STRING R\"(R)\"", "CODE \n");
  }

  private static String jumble(Random random, List<String> pieces, int count) {
    return random.ints(count, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
  }

  private static DefaultStyledDocument document(String text) throws BadLocationException {
    DefaultStyledDocument document = new DefaultStyledDocument();
    document.putProperty(Language.class, SourceLanguage.cuda());
    document.insertString(0, text, null);
    assertThat(tokens(document)).isNotEmpty();
    return document;
  }

  private static TokenSequence<?> lex(String text) {
    return TokenHierarchy.create(text, SourceLanguage.cuda()).tokenSequence();
  }

  private static List<String> tokens(DefaultStyledDocument document) {
    List<String> all = new ArrayList<>();
    document.render(() -> all.addAll(tokens(TokenHierarchy.get(document).tokenSequence())));
    return all;
  }

  private static List<String> tokens(TokenSequence<?> sequence) {
    List<String> all = new ArrayList<>();
    while (sequence.moveNext()) {
      all.add(sequence.token().id() + " " + sequence.token().text());
    }
    return all;
  }

  private static List<String> highlight(String source) {
    return highlight(source, SourceLanguage.cuda(), Dialect.CUDA);
  }

  /** Each coloured run as its colour's name, a space, and its text. */
  private static List<String> highlight(String source, Language<?> language, Dialect dialect) {
    TokenHierarchy<?> hierarchy = TokenHierarchy.create(source, language);
    TokenSequence<?> tokens = hierarchy.tokenSequence();
    List<String> runs = new ArrayList<>();
    String previous = "";
    while (tokens.moveNext()) {
      String kind = tokens.token().id().primaryCategory();
      String text = tokens.token().text().toString();
      if (tokens.token().id() == SourceToken.CODE) {
        int start = tokens.offset();
        Words words = new Words(hierarchy.tokenSequence(), dialect, start, start + text.length());
        for (Optional<Words.Word> next = words.next(); next.isPresent(); next = words.next()) {
          Words.Word word = next.get();
          String meaning = word.meaning().name().toLowerCase(Locale.ROOT);
          runs.add(meaning + " " + source.substring(word.start(), word.end()));
        }
      } else {
        runs.add(kind.equals(previous) ? runs.remove(runs.size() - 1) + text : kind + " " + text);
      }
      previous = kind;
    }
    return runs.stream().map(String::strip).toList();
  }
}
