/** The commands that show what a tenant offers. */
@NullMarked
package io.hcmconnect.cli.browse;

import org.jspecify.annotations.NullMarked;
