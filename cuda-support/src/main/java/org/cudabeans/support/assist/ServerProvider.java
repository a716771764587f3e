package org.cudabeans.support.assist;

import java.util.Set;
import org.cudabeans.support.file.SourceFile;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.api.editor.mimelookup.MimeRegistrations;
import org.netbeans.modules.lsp.client.spi.LanguageServerProvider;
import org.netbeans.modules.lsp.client.spi.MultiMimeLanguageServerProvider;
import org.openide.util.Lookup;

/** Connects NetBeans' LSP client to a {@link Relay}, which takes no time and starts no process. */
@MimeRegistrations({
  @MimeRegistration(mimeType = SourceFile.CUDA, service = LanguageServerProvider.class),
  @MimeRegistration(mimeType = SourceFile.CPP, service = LanguageServerProvider.class)
})
public final class ServerProvider implements MultiMimeLanguageServerProvider {
  static final Set<String> MIME_TYPES = Set.of(SourceFile.CUDA, SourceFile.CPP);

  @Override
  public Set<String> getMimeTypes() {
    return MIME_TYPES;
  }

  @Override
  public LanguageServerDescription startServer(Lookup lookup) {
    Workspaces.start();
    return new Relay().connect();
  }
}
