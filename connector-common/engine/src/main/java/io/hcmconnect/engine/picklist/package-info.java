/** The pick-list cache, and translation of whole records. */
@NullMarked
package io.hcmconnect.engine.picklist;

import org.jspecify.annotations.NullMarked;
