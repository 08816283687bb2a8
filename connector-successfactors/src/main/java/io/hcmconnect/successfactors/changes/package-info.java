/** Change feeds. */
@NullMarked
package io.hcmconnect.successfactors.changes;

import org.jspecify.annotations.NullMarked;
