/** SFAPI, the SOAP interface: entities, CompoundEmployee and ad hoc reports. */
@NullMarked
package io.hcmconnect.successfactors.sfapi;

import org.jspecify.annotations.NullMarked;
