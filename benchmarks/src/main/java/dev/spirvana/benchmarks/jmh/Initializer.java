package dev.spirvana.benchmarks.jmh;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Tells NullAway, which goes by this name, that JMH calls a method before any benchmark. */
@Target(ElementType.METHOD)
@interface Initializer {}
