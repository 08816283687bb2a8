/** Reads rows from CSV and JSON files, as people save them. */
@NullMarked
package io.hcmconnect.engine.input;

import org.jspecify.annotations.NullMarked;
