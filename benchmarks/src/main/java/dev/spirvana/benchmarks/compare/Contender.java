package dev.spirvana.benchmarks.compare;

import dev.spirvana.EngineKind;
import dev.spirvana.error.InvalidInputException;
import java.io.File;
import java.io.Serializable;
import java.util.List;

/** An engine of Spirvana's, or a native driver. */
sealed interface Contender extends Serializable {
  String name();

  record Engine(EngineKind kind) implements Contender {
    @Override
    public String name() {
      return kind.toString();
    }
  }

  /** {@code manifest} is the absolute path of its ICD file. */
  record Driver(String name, String manifest) implements Contender {
    /** Where Linux distributions put the manifests of CPU drivers. */
    private static final List<Driver> USUAL =
        List.of(
            new Driver("lavapipe", "/usr/share/vulkan/icd.d/lvp_icd.json"),
            new Driver("lavapipe", "/usr/share/vulkan/icd.d/lvp_icd.x86_64.json"),
            new Driver("lavapipe", "/usr/share/vulkan/icd.d/lvp_icd.aarch64.json"),
            new Driver("swiftshader", "/usr/lib/chromium/vk_swiftshader_icd.json"));

    static List<Driver> installed() {
      return USUAL.stream().filter(driver -> new File(driver.manifest).isFile()).toList();
    }

    /** Reads {@code NAME=ICD.json}, or a path alone, which then gives the name. */
    static Driver parse(String text) {
      int equals = text.indexOf('=');
      File file = new File(text.substring(equals + 1));
      if (!file.isFile()) {
        throw new InvalidInputException(
            file + ": no such file; --driver takes a Vulkan driver's JSON manifest");
      }
      return new Driver(
          equals > 0 ? text.substring(0, equals) : file.getName().replaceFirst("(_icd|\\.).*", ""),
          file.getAbsolutePath());
    }
  }
}
