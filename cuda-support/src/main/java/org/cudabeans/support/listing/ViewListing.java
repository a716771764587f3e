package org.cudabeans.support.listing;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import org.cudabeans.support.file.CudaSource;
import org.openide.awt.ActionID;
import org.openide.awt.ActionReference;
import org.openide.awt.ActionReferences;
import org.openide.awt.ActionRegistration;
import org.openide.util.NbBundle.Messages;

/** View PTX and View SASS. */
@Messages({"ViewPtx=View PT&X", "ViewSass=View S&ASS"})
public abstract class ViewListing implements ActionListener {
  private static final String POPUP = "Editors/text/x-cuda/Popup";

  private final Assembly assembly;
  private final CudaSource source;

  ViewListing(Assembly assembly, CudaSource source) {
    this.assembly = assembly;
    this.source = source;
  }

  @Override
  public void actionPerformed(ActionEvent event) {
    ListingWindow.show(assembly, source.file());
  }

  /** View PTX. */
  @ActionID(category = "Build", id = "org.cudabeans.support.listing.ViewPtx")
  @ActionRegistration(displayName = "#ViewPtx")
  @ActionReferences({
    @ActionReference(path = "Menu/Source", position = 9871, separatorBefore = 9870),
    @ActionReference(path = POPUP, position = 871)
  })
  public static final class Ptx extends ViewListing {
    public Ptx(CudaSource source) {
      super(Assembly.PTX, source);
    }
  }

  /** View SASS. */
  @ActionID(category = "Build", id = "org.cudabeans.support.listing.ViewSass")
  @ActionRegistration(displayName = "#ViewSass")
  @ActionReferences({
    @ActionReference(path = "Menu/Source", position = 9872),
    @ActionReference(path = POPUP, position = 872, separatorAfter = 873)
  })
  public static final class Sass extends ViewListing {
    public Sass(CudaSource source) {
      super(Assembly.SASS, source);
    }
  }
}
