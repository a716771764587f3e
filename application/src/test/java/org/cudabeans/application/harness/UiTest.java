package org.cudabeans.application.harness;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * A test that may take an {@link Ide} and its {@link Sandbox} as parameters. Afterwards the IDE is
 * quit and its log checked; a test that failed leaves failure.png and failure.txt in the sandbox.
 */
@Test
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(UiTest.Lifecycle.class)
public @interface UiTest {
  final class Lifecycle implements BeforeEachCallback, ParameterResolver, AfterEachCallback {
    private Sandbox sandbox;
    private Ide ide;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
      sandbox = new Sandbox(context.getRequiredTestMethod().getName());
      ide = new Ide(sandbox);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      Class<?> type = parameter.getParameter().getType();
      return type == Ide.class || type == Sandbox.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Ide.class ? ide : sandbox;
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
      try {
        if (ide.isRunning() && context.getExecutionException().isPresent()) {
          ide.recordFailure();
        } else if (ide.isRunning()) {
          ide.quit();
        }
      } finally {
        ide.kill();
      }
    }
  }
}
