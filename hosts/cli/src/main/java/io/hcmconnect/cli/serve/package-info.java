/** The commands that run the server and keep its users. */
@NullMarked
package io.hcmconnect.cli.serve;

import org.jspecify.annotations.NullMarked;
