package org.cudabeans.debugger.breakpoints;

import java.beans.BeanDescriptor;
import java.beans.SimpleBeanInfo;

/** NetBeans finds this by its name, for Breakpoint > Properties in the editor's margin. */
public final class CudaBreakpointBeanInfo extends SimpleBeanInfo {
  @Override
  public BeanDescriptor getBeanDescriptor() {
    return new BeanDescriptor(CudaBreakpoint.class, ConditionPanel.class);
  }
}
