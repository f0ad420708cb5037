/** The services that JUnit and the pipeline find on the class path, and their settings. No API. */
@NullMarked
package dev.spirvana.junit.internal;

import org.jspecify.annotations.NullMarked;
