package org.cudabeans.toolchain.advice;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.cudabeans.toolchain.device.GpuReport;
import org.cudabeans.toolchain.host.Machine;
import org.cudabeans.toolchain.toolkit.Toolkit;

/**
 * What is known about the build or run whose output is being read. The slow parts are asked for
 * only once a failure has appeared.
 *
 * @param folder what relative paths in the output start from
 */
public record Circumstances(
    Machine machine,
    Path folder,
    Optional<Toolkit> toolkit,
    Supplier<Optional<GpuReport>> gpus,
    Supplier<Optional<Path>> executable) {}
