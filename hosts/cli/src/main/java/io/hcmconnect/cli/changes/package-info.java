/** The changes command. */
@NullMarked
package io.hcmconnect.cli.changes;

import org.jspecify.annotations.NullMarked;
