/** What all modules that name source files share. */
@NullMarked
package dev.spirvana.source.internal;

import org.jspecify.annotations.NullMarked;
