/**
 * From users' values to a shader's memory, and back. A Java or JSON value first becomes {@link
 * dev.spirvana.internal.values.Plain} data, is checked against a type to give a {@code Datum}, and
 * is laid out in buffers only when a job starts.
 */
@NullMarked
package dev.spirvana.internal.values;

import org.jspecify.annotations.NullMarked;
