package io.hcmconnect.acceptance.faults;

import io.hcmconnect.tenants.server.NamedFault;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.server.Tenant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A cell of the matrix: which fault strikes where, and how often.
 *
 * @param kinds the kinds of request that it can strike
 * @param lasting whether it strikes more than once
 */
record Strike(
        String name, Set<Mishap.Trait> traits, Predicate<String> kinds, boolean lasting, Consumer<Tenant> script) {
    private static final Set<NamedFault> HANGING = EnumSet.of(NamedFault.STALL, NamedFault.ENDLESS_BODY);

    /** @param conversation the operation's requests when nothing goes wrong */
    static List<Strike> allOn(Operation operation, List<Request> conversation) {
        List<Strike> strikes = new ArrayList<>();
        for (Step step : Step.in(conversation)) {
            for (Mishap mishap : Mishap.ALL) {
                boolean fittingReply =
                        mishap.equals(Mishap.EMPTY_SUCCESS) && step.kind().endsWith("(key)");
                if (mishap.canStrike(operation) && !fittingReply) {
                    strikes.add(of(mishap, step, false));
                    strikes.add(of(mishap, step, true));
                }
            }
            EndlessCursor.of(step.kind()).ifPresent(protocol -> {
                strikes.add(endless(protocol, step, true));
                // Otherwise it would be the answer to another query, which no client can tell from the truth.
                if (operation.is(Operation.Trait.ONE_QUERY)) {
                    strikes.add(endless(protocol, step, false));
                }
            });
        }
        // Most of these strike every third request.
        if (conversation.size() >= 3) {
            Stream.of(NamedFault.values())
                    .filter(NamedFault::isScripted)
                    .map(Strike::named)
                    .forEach(strikes::add);
        }
        return strikes;
    }

    boolean is(Mishap.Trait trait) {
        return traits.contains(trait);
    }

    private static Strike of(Mishap mishap, Step step, boolean lasting) {
        return new Strike(
                mishap.name() + (lasting ? " for good from " : " once at ") + step,
                mishap.traits(),
                step.kind()::equals,
                lasting,
                tenant -> tenant.faults()
                        .on(request -> Step.kindOf(request).equals(step.kind()))
                        .when(
                                count -> lasting ? count >= step.nth() : count == step.nth(),
                                mishap.fault().apply(tenant)));
    }

    private static Strike endless(EndlessCursor protocol, Step step, boolean empty) {
        // A query leads to queryMore, and a queryMore that fails leads to a new query.
        Predicate<String> kinds = kind -> kind.equals(step.kind()) || (kind + step.kind()).matches("(query(More)?){2}");
        return new Strike(
                (empty ? "empty pages" : "the same page") + " for ever from " + step,
                Set.of(),
                kinds,
                true,
                tenant -> tenant.faults()
                        .on(request -> kinds.test(Step.kindOf(request)))
                        .when(count -> count >= step.nth(), protocol.fault(step, empty)));
    }

    private static Strike named(NamedFault fault) {
        return new Strike(
                "--fault " + fault.label(),
                HANGING.contains(fault) ? Set.of(Mishap.Trait.HANGS) : Set.of(),
                kind -> true,
                true,
                tenant -> fault.addTo(tenant.faults()));
    }
}
