/** Building SOAP requests, and reading replies as a stream. */
@NullMarked
package io.hcmconnect.wire.soap;

import org.jspecify.annotations.NullMarked;
