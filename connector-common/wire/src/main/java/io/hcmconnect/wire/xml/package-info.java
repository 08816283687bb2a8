/** Reading XML as a stream, and turning its records into JSON. */
@NullMarked
package io.hcmconnect.wire.xml;

import org.jspecify.annotations.NullMarked;
