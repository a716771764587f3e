package org.cudabeans.branding;

import org.netbeans.api.dashboard.DashboardManager;
import org.openide.windows.OnShowing;
import org.openide.windows.WindowManager;

/** Shows the start page when the IDE starts with no file to return to. */
@OnShowing
public final class StartPage implements Runnable {
  @Override
  public void run() {
    WindowManager windows = WindowManager.getDefault();
    windows.invokeWhenUIReady(
        () -> {
          if (windows.getOpenedTopComponents(windows.findMode("editor")).length == 0) {
            DashboardManager.getDefault().show();
          }
        });
  }
}
