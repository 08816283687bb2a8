/** The OData v2 API. */
@NullMarked
package io.hcmconnect.successfactors.odata;

import org.jspecify.annotations.NullMarked;
