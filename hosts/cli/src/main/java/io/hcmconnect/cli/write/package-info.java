/** The command that writes rows from a file. */
@NullMarked
package io.hcmconnect.cli.write;

import org.jspecify.annotations.NullMarked;
