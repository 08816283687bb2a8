/** Tests a connection, and what the connector assumes of its tenant. */
@NullMarked
package io.hcmconnect.workday.check;

import org.jspecify.annotations.NullMarked;
