/** Synchronous queries: query, queryMore, and the entities that are read with them. */
@NullMarked
package io.hcmconnect.successfactors.sfapi.query;

import org.jspecify.annotations.NullMarked;
