package io.hcmconnect.successfactors.auth;

import io.hcmconnect.engine.settings.Secret;
import java.nio.file.Path;

/**
 * An OAuth client that is registered in the tenant.
 *
 * @param userId whom it acts as
 */
public record OAuthClient(String companyId, Secret apiKey, String userId, Path keyFile) {}
