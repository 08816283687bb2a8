/** The folder of flows, what is set up in it, and the bounds that flows stay within. */
@NullMarked
package io.hcmconnect.server.folder;

import org.jspecify.annotations.NullMarked;
