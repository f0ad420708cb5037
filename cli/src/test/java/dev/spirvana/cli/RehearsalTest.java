package dev.spirvana.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class RehearsalTest {
  /** The launcher hides a failure, which would only show as a slow start. */
  @Test
  void everyCommandSucceeds() {
    StringWriter err = new StringWriter();
    int status = Rehearsal.play(Path.of("src", "main", "rehearsal"), new PrintWriter(err));
    assertThat(status).as(err.toString()).isZero();
  }
}
