/** Renaming and deleting flows, with all that is kept under their names. */
@NullMarked
package io.hcmconnect.server.lifecycle;

import org.jspecify.annotations.NullMarked;
