/** Where records go, and what the user is told on the way. */
@NullMarked
package io.hcmconnect.cli.output;

import org.jspecify.annotations.NullMarked;
