/** The simulated tenants, as {@code hcm} offers them. */
@NullMarked
package io.hcmconnect.cli.demo;

import org.jspecify.annotations.NullMarked;
