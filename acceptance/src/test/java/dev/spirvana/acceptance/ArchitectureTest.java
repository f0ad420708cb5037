package dev.spirvana.acceptance;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules between modules and packages. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.spirvana");

  /** The modules that are one top-level package. */
  private static final Set<String> NAMED_MODULES =
      Set.of("jit", "glsl", "junit", "debugger", "conformance", "cli");

  private static final String API = "api";
  private static final Set<String> PIPELINE = Set.of(API, "device", "raster");

  /** What modules share with those above them, and users must not depend on. */
  private static final List<String> SHARED_INTERNALS =
      List.of(
          "dev.spirvana.check.internal.",
          "dev.spirvana.source.internal.",
          "dev.spirvana.internal.io.",
          "dev.spirvana.internal.values.Plain",
          "dev.spirvana.internal.values.Steps");

  /** The API in {@code dev.spirvana} and its {@code internal} packages count as one. */
  private static String topLevelPackage(JavaClass type) {
    String[] names = type.getPackageName().split("\\.", -1);
    return names.length == 2 || names[2].equals("internal") ? API : names[2];
  }

  private static String module(JavaClass type) {
    String top = topLevelPackage(type);
    if (NAMED_MODULES.contains(top)) {
      return top;
    }
    return PIPELINE.contains(top) ? "pipeline" : "interpreter";
  }

  private static boolean isOurs(JavaClass type) {
    return type.getName().startsWith("dev.spirvana.");
  }

  private static Stream<Dependency> dependencies() {
    return CLASSES.stream()
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .filter(use -> isOurs(use.getTargetClass()));
  }

  @ParameterizedTest
  @CsvSource({
    "interpreter, ''",
    "jit,         interpreter",
    "glsl,        interpreter",
    "pipeline,    interpreter jit",
    "junit,       interpreter pipeline",
    "conformance, interpreter jit pipeline",
    "debugger,    interpreter pipeline conformance",
    "cli,         interpreter pipeline conformance debugger"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String below) {
    assertThat(
            dependencies()
                .filter(use -> module(use.getOriginClass()).equals(module))
                .map(use -> module(use.getTargetClass()))
                .distinct())
        .contains(module)
        .isSubsetOf((module + " " + below).split(" ", -1));
  }

  @Test
  void topLevelPackagesHaveNoCycles() {
    SliceAssignment byTopLevelPackage =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return isOurs(type)
                ? SliceIdentifier.of(topLevelPackage(type))
                : SliceIdentifier.ignore();
          }

          @Override
          public String getDescription() {
            return "top-level packages";
          }
        };

    slices().assignedFrom(byTopLevelPackage).should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void internalPackagesStayInTheirModule() {
    assertThat(
            dependencies()
                .filter(use -> use.getTargetClass().getName().contains(".internal."))
                .filter(use -> !module(use.getOriginClass()).equals(module(use.getTargetClass())))
                .filter(use ->
                    SHARED_INTERNALS.stream()
                        .noneMatch(use.getTargetClass().getName()::startsWith)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "org.objectweb.asm,     jit",
    "jdk.incubator.vector,  jit",
    "org.lwjgl,             glsl",
    "tools.jackson, internal.io",
    "org.eclipse.lsp4j,     debugger.dap",
    "picocli,               cli"
  })
  void eachLibraryIsKnownInOnePlace(String library, String place) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.spirvana." + place + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library + "..")
        .check(CLASSES);
  }

  @Test
  void everyPackageHasANullMarkedPackageInfo() {
    assertThat(
            CLASSES.stream()
                .map(JavaClass::getPackage)
                .distinct()
                .filter(found -> !found.isAnnotatedWith(NullMarked.class))
                .map(JavaPackage::getName))
        .isEmpty();
  }
}
