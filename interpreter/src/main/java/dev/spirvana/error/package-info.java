/** Every exception that Spirvana throws on purpose. */
@NullMarked
package dev.spirvana.error;

import org.jspecify.annotations.NullMarked;
