/** The record of who did what. */
@NullMarked
package io.hcmconnect.server.audit;

import org.jspecify.annotations.NullMarked;
