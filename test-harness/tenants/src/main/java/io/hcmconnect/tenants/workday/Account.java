package io.hcmconnect.tenants.workday;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** The integration user: its password, its lock and its access tokens. Thread-safe. */
public final class Account {
    /** Wrong passwords in a row that lock the account. */
    public static final int ATTEMPTS_BEFORE_LOCK = 5;

    private static final Duration TOKEN_LIFE = Duration.ofHours(1);

    private final Clock clock;
    private final Map<String, Grant> tokens = new HashMap<>();
    private int wrongInARow;
    private int refusals;
    private int issued;
    private int usesPerToken = Integer.MAX_VALUE;

    private record Grant(Instant expiry, AtomicInteger uses) {}

    Account(Clock clock) {
        this.clock = clock;
    }

    /** A locked account refuses the right password too. */
    public synchronized boolean locked() {
        return wrongInARow >= ATTEMPTS_BEFORE_LOCK;
    }

    /** How many passwords and access tokens have been refused. */
    public synchronized int refusals() {
        return refusals;
    }

    public synchronized int tokensIssued() {
        return issued;
    }

    /** Ends every access token now. Otherwise each lasts an hour on the company's clock. */
    public synchronized void revokeTokens() {
        tokens.clear();
    }

    /** Ends each access token once it has served this many requests. */
    synchronized void expireTokensAfter(int requests) {
        usesPerToken = requests;
    }

    synchronized boolean acceptsPassword(boolean knownUser, String password) {
        boolean accepted = knownUser && !locked() && password.equals(WorkdayTenant.PASSWORD);
        if (knownUser) {
            wrongInARow = accepted ? 0 : wrongInARow + 1;
        }
        return counted(accepted);
    }

    synchronized boolean acceptsToken(String token) {
        Grant grant = tokens.get(token);
        return counted(grant != null
                && clock.instant().isBefore(grant.expiry())
                && grant.uses().incrementAndGet() <= usesPerToken);
    }

    synchronized String issueToken() {
        Instant now = clock.instant();
        tokens.values().removeIf(grant -> grant.expiry().isBefore(now));
        String token = "access-" + UUID.randomUUID();
        tokens.put(token, new Grant(now.plus(TOKEN_LIFE), new AtomicInteger()));
        issued++;
        return token;
    }

    private boolean counted(boolean accepted) {
        refusals += accepted ? 0 : 1;
        return accepted;
    }
}
