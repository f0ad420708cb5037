/** The {@code spirvana} command: one class for each subcommand, and the options that they share. */
@NullMarked
package dev.spirvana.cli;

import org.jspecify.annotations.NullMarked;
