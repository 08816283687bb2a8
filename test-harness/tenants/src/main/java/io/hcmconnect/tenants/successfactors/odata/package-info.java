/** The OData v2 service: routing, sessions and batches. */
@NullMarked
package io.hcmconnect.tenants.successfactors.odata;

import org.jspecify.annotations.NullMarked;
