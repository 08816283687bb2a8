/** Who may do what: users, passwords, sessions and guards. */
@NullMarked
package io.hcmconnect.server.access;

import org.jspecify.annotations.NullMarked;
