/** What change feeds share, and what a connector gives them. */
@NullMarked
package io.hcmconnect.engine.changes;

import org.jspecify.annotations.NullMarked;
