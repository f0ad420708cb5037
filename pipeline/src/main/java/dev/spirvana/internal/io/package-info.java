/** Files in and out: whole files, JSON and pictures. */
@NullMarked
package dev.spirvana.internal.io;

import org.jspecify.annotations.NullMarked;
