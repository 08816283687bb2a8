/** The feed of an OData entity: what was modified, and what took effect. */
@NullMarked
package io.hcmconnect.successfactors.changes.odata;

import org.jspecify.annotations.NullMarked;
