/** The contract between a host and a connector. An archive shares only this package tree with its host. */
@NullMarked
package io.hcmconnect.spi;

import org.jspecify.annotations.NullMarked;
