/** The events that Intelligent Services pushes, as SOAP messages. */
@NullMarked
package io.hcmconnect.successfactors.event;

import org.jspecify.annotations.NullMarked;
