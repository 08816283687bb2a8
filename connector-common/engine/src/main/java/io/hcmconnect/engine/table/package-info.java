/** Writes records as JSON lines, CSV, XML or a table for the terminal. */
@NullMarked
package io.hcmconnect.engine.table;

import org.jspecify.annotations.NullMarked;
