package org.cudabeans.application.harness;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** The test's end of the socket to the {@link Driver}. */
final class Connection implements AutoCloseable {
  /** In the temporary folder, because a socket's path is limited to about 100 bytes. */
  private final Path address = Files.createTempDirectory("cudabeans").resolve("driver");

  private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private SocketChannel socket;
  private ObjectOutputStream out;
  private ObjectInputStream in;

  Connection() throws IOException {
    server.bind(UnixDomainSocketAddress.of(address)).configureBlocking(false);
  }

  Path address() {
    return address;
  }

  /** Whether the driver has called yet. */
  boolean accept() throws IOException {
    socket = server.accept();
    if (socket != null) {
      out = new ObjectOutputStream(Channels.newOutputStream(socket));
      in = new ObjectInputStream(Channels.newInputStream(socket));
    }
    return socket != null;
  }

  Object ask(Request request) throws IOException, ClassNotFoundException {
    out.writeObject(request);
    out.flush();
    Object answer = in.readObject();
    if (answer instanceof Exception failure) {
      throw new AssertionError("The IDE failed at " + request, failure);
    }
    return answer;
  }

  @Override
  public void close() throws IOException {
    if (socket != null) {
      socket.close();
    }
    server.close();
    Files.delete(address);
    Files.delete(address.getParent());
  }
}
