/** CompoundEmployee: whole employees, and the net difference between two of their states. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi.compound;

import org.jspecify.annotations.NullMarked;
