/** A Kafka Connect source for queries and change feeds. */
@NullMarked
package io.hcmconnect.kafka;

import org.jspecify.annotations.NullMarked;
