/** Intelligent Services events, as the tenant sends them to a subscriber. */
@NullMarked
package io.hcmconnect.tenants.successfactors.events;

import org.jspecify.annotations.NullMarked;
