package org.cudabeans.support.file;

import java.io.IOException;
import org.netbeans.modules.textmate.lexer.api.GrammarRegistration;
import org.openide.filesystems.FileObject;
import org.openide.filesystems.FileUtil;
import org.openide.filesystems.MIMEResolver;
import org.openide.loaders.DataObject;
import org.openide.loaders.MultiDataObject;
import org.openide.loaders.MultiFileLoader;
import org.openide.nodes.Node;
import org.openide.util.NbBundle.Messages;

/**
 * A file of a CUDA project that opens in the editor. The resolver of C++ and build files comes
 * after those of NetBeans' own C/C++ support, so where that is installed it keeps its files.
 */
@Messages({
  "CudaFiles=CUDA Files",
  "CppFiles=C and C++ Files",
  "Makefiles=Makefiles",
  "CMakeFiles=CMake Files"
})
@MIMEResolver.ExtensionRegistration(
    displayName = "#CudaFiles",
    mimeType = SourceFile.CUDA,
    // NetBeans compares extensions exactly.
    extension = {"cu", "cU", "Cu", "CU", "cuh", "cuH", "cUh", "cUH", "Cuh", "CuH", "CUh", "CUH"},
    showInFileChooser = "#CudaFiles",
    position = 187)
@MIMEResolver.Registration(
    displayName = "#CppFiles",
    resource = "companion-files.xml",
    position = 1_000_900)
@DataObject.Registrations({
  @DataObject.Registration(mimeType = SourceFile.CUDA, displayName = "#CudaFiles"),
  @DataObject.Registration(mimeType = SourceFile.CPP, displayName = "#CppFiles"),
  @DataObject.Registration(mimeType = SourceFile.MAKE, displayName = "#Makefiles"),
  @DataObject.Registration(mimeType = SourceFile.CMAKE, displayName = "#CMakeFiles")
})
@GrammarRegistration(mimeType = SourceFile.MAKE, grammar = "make.tmLanguage.json")
@GrammarRegistration(mimeType = SourceFile.CMAKE, grammar = "cmake.tmLanguage.json")
public final class SourceFile extends MultiDataObject {
  public static final String CUDA = "text/x-cuda";
  public static final String CPP = "text/x-cudabeans-cpp";
  public static final String MAKE = "text/x-cudabeans-make";
  public static final String CMAKE = "text/x-cudabeans-cmake";

  public SourceFile(FileObject file, MultiFileLoader loader) throws IOException {
    super(file, loader);
    registerEditor(file.getMIMEType(), false);
    if (file.getMIMEType().equals(CUDA) && FileUtil.toFile(file) != null) {
      getCookieSet().add(new CudaSource(this));
    }
  }

  @Override
  protected int associateLookup() {
    return 1;
  }

  @Override
  protected Node createNodeDelegate() {
    return new SourceNode(this);
  }
}
