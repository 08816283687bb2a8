/** OData entities as the tenant's EDMX declares them. */
@NullMarked
package io.hcmconnect.successfactors.odata.metadata;

import org.jspecify.annotations.NullMarked;
