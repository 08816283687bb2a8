/** What change feeds and their hosts share. */
@NullMarked
package io.hcmconnect.engine.changes;

import org.jspecify.annotations.NullMarked;
