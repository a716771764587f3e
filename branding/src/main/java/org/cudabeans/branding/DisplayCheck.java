package org.cudabeans.branding;

import java.awt.GraphicsEnvironment;

/** Fails unless Java can reach the display. The launcher asks first, so as to say so plainly. */
public final class DisplayCheck {
  private DisplayCheck() {}

  public static void main(String[] arguments) {
    GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
  }
}
