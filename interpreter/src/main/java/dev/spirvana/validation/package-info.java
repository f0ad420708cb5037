/**
 * Checks at load all that execution relies on. It is no full validator: what compilers get wrong
 * without harm, such as signedness or a missing capability, is accepted.
 */
@NullMarked
package dev.spirvana.validation;

import org.jspecify.annotations.NullMarked;
