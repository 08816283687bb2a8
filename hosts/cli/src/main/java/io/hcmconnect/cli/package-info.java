/** The {@code hcm} command: its entry point, and what its commands share. */
@NullMarked
package io.hcmconnect.cli;

import org.jspecify.annotations.NullMarked;
