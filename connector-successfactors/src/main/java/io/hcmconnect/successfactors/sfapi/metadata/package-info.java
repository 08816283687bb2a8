/** What describeEx says about an entity. */
@NullMarked
package io.hcmconnect.successfactors.sfapi.metadata;

import org.jspecify.annotations.NullMarked;
