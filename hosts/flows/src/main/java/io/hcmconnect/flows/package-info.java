/** Flows: a source, calculations and a target in one YAML file, run by a timer, on demand or by an event. */
@NullMarked
package io.hcmconnect.flows;

import org.jspecify.annotations.NullMarked;
