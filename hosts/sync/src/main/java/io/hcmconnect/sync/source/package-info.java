/** Sources that have no changes of their own, presented as feeds. */
@NullMarked
package io.hcmconnect.sync.source;

import org.jspecify.annotations.NullMarked;
