/** The entity model, its values and its metadata document. */
@NullMarked
package io.hcmconnect.tenants.successfactors.odata.schema;

import org.jspecify.annotations.NullMarked;
