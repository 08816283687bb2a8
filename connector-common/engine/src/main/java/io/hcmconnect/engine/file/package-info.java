/** Reads users' text files, and writes output files whole or not at all. */
@NullMarked
package io.hcmconnect.engine.file;

import org.jspecify.annotations.NullMarked;
