/** The commands that run flows and account for them. */
@NullMarked
package io.hcmconnect.cli.flows;

import org.jspecify.annotations.NullMarked;
