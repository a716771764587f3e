package org.cudabeans.emulator.compiler;

import java.util.List;
import org.cudabeans.emulator.ptx.Function;
import org.cudabeans.emulator.ptx.Variable;

/**
 * A kernel or device function after decoding: one flat list of steps, with no names left to find.
 *
 * @param variables those that its body declares, other than registers
 */
public record Routine(
    Function source, List<Value.Register> registers, List<Variable> variables, List<Step> steps) {}
