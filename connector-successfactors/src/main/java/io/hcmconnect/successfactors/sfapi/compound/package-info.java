/** CompoundEmployee: a whole employee in one record, in full or as a delta. */
@NullMarked
package io.hcmconnect.successfactors.sfapi.compound;

import org.jspecify.annotations.NullMarked;
