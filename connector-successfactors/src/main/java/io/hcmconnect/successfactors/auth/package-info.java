/** Signs in, by password or by OAuth with a SAML assertion that is signed here. */
@NullMarked
package io.hcmconnect.successfactors.auth;

import org.jspecify.annotations.NullMarked;
