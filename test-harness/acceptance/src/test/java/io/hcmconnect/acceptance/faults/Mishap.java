package io.hcmconnect.acceptance.faults;

import static io.hcmconnect.acceptance.faults.Mishap.Trait.ASKS_FOR_A_PAUSE;
import static io.hcmconnect.acceptance.faults.Mishap.Trait.HANGS;
import static io.hcmconnect.acceptance.faults.Mishap.Trait.HARMLESS;
import static io.hcmconnect.acceptance.faults.Mishap.Trait.PASSING;

import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** A column of the matrix: a fault that can strike any request. */
record Mishap(String name, Set<Trait> traits, Function<Tenant, Fault> fault) {
    static final Duration PAUSE = Duration.ofSeconds(1);

    enum Trait {
        /** If it strikes once, an operation gets over it. */
        PASSING,
        /** An operation gets over it, however often it strikes. */
        HARMLESS,
        /** Only a timeout ends it. */
        HANGS,
        /** No operation may get over it in less than {@link Mishap#PAUSE}. */
        ASKS_FOR_A_PAUSE
    }

    static final Mishap EMPTY_SUCCESS = of("an empty 200", Fault.answer(Reply.empty(200)));

    static final List<Mishap> ALL = List.of(
            of("a TCP reset", Fault.reset(), PASSING),
            of("a TCP reset in the body", Fault.resetInBody(), PASSING),
            of("a lost reply", Fault.lostReply(), PASSING),
            of("a cut-off body", Fault.cutOff(), PASSING),
            of("a short body", Fault.shortBody(), PASSING),
            EMPTY_SUCCESS,
            of("a delay", Fault.stall(Duration.ofMillis(20)), HARMLESS),
            of("a trickle", Fault.trickle(4096, Duration.ofMillis(1)), HARMLESS),
            of("a stall", Fault.stall(Duration.ofMinutes(10)), PASSING, HANGS),
            of("a stall in the body", Fault.stallInBody(), PASSING, HANGS),
            of("an endless head", Fault.endlessHead(), PASSING, HANGS),
            of("an endless body", Fault.endlessBody(), PASSING, HANGS),
            of("endless padding", Fault.endlessPadding(), PASSING, HANGS),
            of("429", Fault.throttled(), PASSING),
            of("429 with Retry-After", Fault.throttled(PAUSE), PASSING, ASKS_FOR_A_PAUSE),
            of("503", Fault.unavailable(), PASSING),
            of("503 with Retry-After", Fault.unavailable(PAUSE), PASSING, ASKS_FOR_A_PAUSE),
            of("HTML with 200", Fault.html(200), PASSING),
            of("HTML with 503", Fault.html(503), PASSING),
            of("a redirect", Fault.redirect("/maintenance")),
            expiry("an expired token", Mishap::expireTokens),
            expiry("an expired login", Mishap::expireLogins),
            expiry("an expired snapshot", Mishap::expireSnapshots));

    boolean is(Trait trait) {
        return traits.contains(trait);
    }

    boolean canStrike(Operation operation) {
        boolean needsSessions = name.matches("an expired (login|snapshot)");
        return !(needsSessions && operation.vendor() == Vendor.WORKDAY);
    }

    private static Mishap of(String name, Fault fault, Trait... traits) {
        return new Mishap(name, Set.of(traits), tenant -> fault);
    }

    private static Mishap expiry(String name, Consumer<Tenant> action) {
        return new Mishap(name, Set.of(PASSING), tenant -> Fault.before(() -> action.accept(tenant)));
    }

    private static void expireTokens(Tenant tenant) {
        if (tenant instanceof WorkdayTenant workday) {
            workday.account().revokeTokens();
        } else {
            ((SuccessFactorsTenant) tenant).accounts().revokeTokens();
        }
    }

    private static void expireLogins(Tenant tenant) {
        ((SuccessFactorsTenant) tenant).sfapi().sessions().expireAll();
        ((SuccessFactorsTenant) tenant).odata().sessions().expire();
    }

    private static void expireSnapshots(Tenant tenant) {
        ((SuccessFactorsTenant) tenant).odata().snapshots().evict();
    }
}
