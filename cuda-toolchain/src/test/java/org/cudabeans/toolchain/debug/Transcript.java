package org.cudabeans.toolchain.debug;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The lines of a conversation with a debugger. Ours start with "> ". */
final class Transcript {
  static final Path SOURCE = Path.of("/tmp/scenario/debugged.cu");
  private static final String OURS = "> ";

  final List<String> lines = new CopyOnWriteArrayList<>();

  InputStream hearing(InputStream output) {
    OutputStream noting = eachLine(lines::add);
    return new FilterInputStream(output) {
      @Override
      public int read(byte[] into, int start, int length) throws IOException {
        int count = super.read(into, start, length);
        noting.write(into, start, Math.max(count, 0));
        return count;
      }
    };
  }

  OutputStream telling(OutputStream commands) {
    PrintStream debugger = new PrintStream(commands, true, StandardCharsets.ISO_8859_1);
    return eachLine(
        command -> {
          lines.add(OURS + command);
          debugger.println(command);
        });
  }

  /** A debugger that gives the recorded answers, as long as it is asked the recorded questions. */
  static Debuggee replaying(Path recording) throws IOException {
    Deque<String> left =
        new ArrayDeque<>(Files.readAllLines(recording, StandardCharsets.ISO_8859_1));
    Pipe pipe = Pipe.open();
    PrintStream answers =
        new PrintStream(Channels.newOutputStream(pipe.sink()), true, StandardCharsets.ISO_8859_1);
    Runnable answer =
        () -> {
          while (!left.isEmpty() && !left.peek().startsWith(OURS)) {
            answers.println(left.pop());
          }
        };
    OutputStream commands =
        eachLine(
            command -> {
              answer.run();
              assertThat(OURS + command).isEqualTo(left.poll());
              answer.run();
            });
    return new Debuggee(Channels.newInputStream(pipe.source()), commands, false, SOURCE);
  }

  private static OutputStream eachLine(Consumer<String> reader) {
    StringBuilder line = new StringBuilder();
    return new OutputStream() {
      @Override
      public void write(int next) {
        if (next == '\n') {
          reader.accept(line.toString());
          line.setLength(0);
        } else {
          line.append((char) (next & 0xff));
        }
      }
    };
  }
}
