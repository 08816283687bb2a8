/** Access, for tests, to the vendors' schemas and captured replies. */
@NullMarked
package io.hcmconnect.samples;

import org.jspecify.annotations.NullMarked;
