/** Pick lists: the codes, option IDs and labels that a field can hold. */
@NullMarked
package io.hcmconnect.spi.picklist;

import org.jspecify.annotations.NullMarked;
