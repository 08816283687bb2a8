/** CompoundEmployee's feeds: effective-dated delta and period delta. */
@NullMarked
package io.hcmconnect.successfactors.changes.compound;

import org.jspecify.annotations.NullMarked;
