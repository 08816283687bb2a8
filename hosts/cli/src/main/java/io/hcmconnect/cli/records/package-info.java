/** The commands that exchange records with a tenant. */
@NullMarked
package io.hcmconnect.cli.records;

import org.jspecify.annotations.NullMarked;
