/** Turns a checked query into OData requests. */
@NullMarked
package io.hcmconnect.successfactors.odata.query;

import org.jspecify.annotations.NullMarked;
