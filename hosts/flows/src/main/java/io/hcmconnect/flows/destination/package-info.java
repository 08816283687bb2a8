/** Where rows go: a connector, a REST or SOAP service, or a file. */
@NullMarked
package io.hcmconnect.flows.destination;

import org.jspecify.annotations.NullMarked;
