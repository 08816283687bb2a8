/** Upserts, creates, updates and deletes OData entities. */
@NullMarked
package io.hcmconnect.successfactors.write;

import org.jspecify.annotations.NullMarked;
