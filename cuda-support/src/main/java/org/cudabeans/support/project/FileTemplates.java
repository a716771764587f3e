package org.cudabeans.support.project;

import org.netbeans.spi.project.ui.PrivilegedTemplates;
import org.netbeans.spi.project.ui.RecommendedTemplates;

/** What New File offers in a CUDA project, and what the New submenu lists first. */
final class FileTemplates implements RecommendedTemplates, PrivilegedTemplates {
  @Override
  public String[] getRecommendedTypes() {
    return new String[] {"cuda", "simple-files"};
  }

  @Override
  public String[] getPrivilegedTemplates() {
    return new String[] {
      "Templates/CUDA/source.cu",
      "Templates/CUDA/header.cuh",
      "Templates/CUDA/host.cpp",
      "Templates/Other/Folder"
    };
  }
}
