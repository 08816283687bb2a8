/** Reads: query options, filters, paging and the JSON and Atom renderings. */
@NullMarked
package io.hcmconnect.tenants.successfactors.odata.query;

import org.jspecify.annotations.NullMarked;
