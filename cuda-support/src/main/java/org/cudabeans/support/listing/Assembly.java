package org.cudabeans.support.listing;

import javax.swing.text.EditorKit;
import org.cudabeans.support.file.SourceKit;
import org.cudabeans.toolchain.CudaException;
import org.cudabeans.toolchain.kernels.DeviceCode;
import org.cudabeans.toolchain.kernels.Listing;
import org.netbeans.api.editor.mimelookup.MimeRegistration;
import org.netbeans.modules.textmate.lexer.api.GrammarRegistration;

/** The two languages in which device code is shown. */
@GrammarRegistration(mimeType = Assembly.PTX_TYPE, grammar = "ptx.tmLanguage.json")
@GrammarRegistration(mimeType = Assembly.SASS_TYPE, grammar = "sass.tmLanguage.json")
public enum Assembly {
  PTX,
  SASS;

  static final String PTX_TYPE = "text/x-cudabeans-ptx";
  static final String SASS_TYPE = "text/x-cudabeans-sass";

  @MimeRegistration(mimeType = PTX_TYPE, service = EditorKit.class)
  public static EditorKit ptxKit() {
    return new SourceKit(PTX_TYPE, "//");
  }

  @MimeRegistration(mimeType = SASS_TYPE, service = EditorKit.class)
  public static EditorKit sassKit() {
    return new SourceKit(SASS_TYPE, "//");
  }

  String mimeType() {
    return this == PTX ? PTX_TYPE : SASS_TYPE;
  }

  Listing of(DeviceCode code) throws CudaException {
    return this == PTX ? code.ptx() : narrowed(code.sass());
  }

  /** nvdisasm's margins would fill half of the window. */
  private static Listing narrowed(Listing sass) {
    String text = sass.text().replaceAll("(?m)^ +(/\\*\\p{XDigit}+\\*/) {12}", "$1");
    return new Listing(text, sass.sourceLines());
  }
}
