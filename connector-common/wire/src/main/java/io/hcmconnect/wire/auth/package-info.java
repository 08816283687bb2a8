/** Signing in once for all threads, and never twice with refused credentials. */
@NullMarked
package io.hcmconnect.wire.auth;

import org.jspecify.annotations.NullMarked;
