/** Flow files and filters as JSON, and back to text with nothing lost. */
@NullMarked
package io.hcmconnect.server.edit;

import org.jspecify.annotations.NullMarked;
