package io.hcmconnect.tenants.successfactors.auth;

/** A valid bearer token, for tests that are not about how one is obtained. */
public final class IssuedToken {
    private IssuedToken() {}

    public static String from(Accounts accounts) {
        return accounts.issue(false).value();
    }
}
