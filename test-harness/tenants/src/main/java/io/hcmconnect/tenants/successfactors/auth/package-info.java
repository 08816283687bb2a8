/** Who may sign in: passwords, SAML assertions and bearer tokens. */
@NullMarked
package io.hcmconnect.tenants.successfactors.auth;

import org.jspecify.annotations.NullMarked;
