/** File types, their highlighting, and the templates of File &gt; New File. */
@TemplateRegistrations({
  @TemplateRegistration(
      folder = "CUDA",
      position = 100,
      displayName = "#CudaSource",
      content = "source.cu.template",
      description = "source.html",
      iconBase = "org/cudabeans/support/file/cuda-source.svg",
      targetName = "kernel",
      scriptEngine = "freemarker",
      category = "cuda"),
  @TemplateRegistration(
      folder = "CUDA",
      position = 200,
      displayName = "#CudaHeader",
      content = "header.cuh.template",
      description = "header.html",
      iconBase = "org/cudabeans/support/file/cuda-header.svg",
      targetName = "kernel",
      category = "cuda"),
  @TemplateRegistration(
      folder = "CUDA",
      position = 300,
      displayName = "#CppSource",
      content = "host.cpp.template",
      description = "host.html",
      iconBase = "org/cudabeans/support/file/cpp-source.svg",
      targetName = "host",
      category = "cuda")
})
@Messages({
  "CudaSource=CUDA Source File",
  "CudaHeader=CUDA Header File",
  "CppSource=C++ Source File"
})
package org.cudabeans.support.file;

import org.netbeans.api.templates.TemplateRegistration;
import org.netbeans.api.templates.TemplateRegistrations;
import org.openide.util.NbBundle.Messages;
