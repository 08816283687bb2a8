/** What {@code hcm check} asks of a tenant. */
@NullMarked
package io.hcmconnect.successfactors.check;

import org.jspecify.annotations.NullMarked;
