/** What a module says about its source: lines, text, scopes and the names of variables. */
@NullMarked
package dev.spirvana.debugger.info;

import org.jspecify.annotations.NullMarked;
