/** Records as Jackson trees. */
@NullMarked
package io.hcmconnect.engine.json;

import org.jspecify.annotations.NullMarked;
