package org.cudabeans.support.file;

import org.openide.loaders.DataObject;
import org.openide.nodes.Node;

/** In the lookup of a .cu or .cuh file on disk, which enables the actions for device code. */
public record CudaSource(DataObject file) implements Node.Cookie {}
