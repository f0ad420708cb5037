package dev.spirvana.junit;

import dev.spirvana.EngineKind;
import dev.spirvana.Options;
import dev.spirvana.Pipeline;
import dev.spirvana.Shader;
import dev.spirvana.junit.internal.Checks;
import dev.spirvana.source.Stage;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;
import org.junit.platform.commons.support.AnnotationSupport;

/** Implements {@link Load} and {@link Unchecked}, which register it. */
final class ShaderExtension
    implements ParameterResolver,
        BeforeAllCallback,
        TestInstancePostProcessor,
        BeforeEachCallback,
        AfterEachCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(ShaderExtension.class);
  private static final String SUSPENDED_BEFORE = "suspended before";

  /** All that decides what loading a file gives. */
  private record Request(
      String name,
      List<String> defines,
      @Nullable Stage stage,
      @Nullable String entryPoint,
      boolean checked) {
    Shader load() {
      Options options = checked ? Options.DEFAULTS : Options.DEFAULTS.engine(EngineKind.AUTO);
      for (String define : defines) {
        String[] parts = define.split("=", 2);
        options = options.define(parts[0], parts.length > 1 ? parts[1] : "1");
      }
      options = stage == null ? options : options.stage(stage);
      return Shader.load(name, entryPoint == null ? options : options.entryPoint(entryPoint));
    }
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.isAnnotated(Load.class);
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return load(
        parameter.findAnnotation(Load.class).orElseThrow(),
        parameter.getParameter().getType(),
        parameter.isAnnotated(Unchecked.class),
        context);
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IllegalAccessException {
    inject(context.getRequiredTestClass(), null, context);
  }

  @Override
  public void postProcessTestInstance(Object instance, ExtensionContext context)
      throws IllegalAccessException {
    inject(instance.getClass(), instance, context);
  }

  /** So that a test method's {@link Unchecked} reaches the fields of an instance made for it. */
  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    context.getStore(NAMESPACE).put(SUSPENDED_BEFORE, Checks.suspend(isUnchecked(context)));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    Checks.suspend(Boolean.TRUE.equals(context.getStore(NAMESPACE).get(SUSPENDED_BEFORE)));
  }

  /** Sets the fields of an instance or, without one, the static fields. */
  private static void inject(Class<?> type, @Nullable Object instance, ExtensionContext context)
      throws IllegalAccessException {
    for (Field field : AnnotationSupport.findAnnotatedFields(type, Load.class)) {
      if (Modifier.isStatic(field.getModifiers()) == (instance == null)) {
        if (Modifier.isFinal(field.getModifiers())) {
          throw new ExtensionConfigurationException(
              "@Load cannot set the field '" + field.getName() + "': remove 'final'");
        }
        field.setAccessible(true);
        field.set(
            instance,
            load(field.getAnnotation(Load.class), field.getType(), isUnchecked(field), context));
      }
    }
  }

  private static Object load(
      Load load, Class<?> type, boolean unchecked, ExtensionContext context) {
    int files = load.value().length;
    if (type == Shader.class ? files != 1 : type != Pipeline.class || files == 0) {
      throw new ExtensionConfigurationException(
          "@Load gives a Shader for one file or a Pipeline for several, not a "
              + type.getSimpleName()
              + " for "
              + List.of(load.value()));
    }
    boolean checked = !unchecked && !isUnchecked(context) && Checks.areOn();
    ExtensionContext.Store cache = context.getRoot().getStore(NAMESPACE);
    Shader[] shaders = new Shader[files];
    for (int i = 0; i < files; i++) {
      Request request =
          new Request(
              load.value()[i],
              List.of(load.defines()),
              ofFile(load.stage(), i, files),
              ofFile(load.entryPoint(), i, files),
              checked);
      shaders[i] = cache.computeIfAbsent(request, Request::load, Shader.class);
    }
    return type == Shader.class
        ? shaders[0]
        : Pipeline.of(shaders[0], Arrays.copyOfRange(shaders, 1, files));
  }

  private static <T> @Nullable T ofFile(T[] given, int file, int files) {
    if (given.length != 0 && given.length != files) {
      throw new ExtensionConfigurationException(
          "@Load needs one of "
              + Arrays.toString(given)
              + " for each file, and has "
              + files
              + " files");
    }
    return given.length == 0 ? null : given[file];
  }

  private static boolean isUnchecked(ExtensionContext context) {
    return context.getElement().filter(ShaderExtension::isUnchecked).isPresent()
        || context.getParent().filter(ShaderExtension::isUnchecked).isPresent();
  }

  private static boolean isUnchecked(AnnotatedElement element) {
    return AnnotationSupport.isAnnotated(element, Unchecked.class);
  }
}
