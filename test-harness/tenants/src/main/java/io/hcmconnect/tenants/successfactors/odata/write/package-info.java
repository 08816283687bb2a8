/** Writes: upsert, create, update and delete. */
@NullMarked
package io.hcmconnect.tenants.successfactors.odata.write;

import org.jspecify.annotations.NullMarked;
