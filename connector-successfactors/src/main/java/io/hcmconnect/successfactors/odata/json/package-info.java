/** Turns a page of OData JSON into documents, in one pass. */
@NullMarked
package io.hcmconnect.successfactors.odata.json;

import org.jspecify.annotations.NullMarked;
