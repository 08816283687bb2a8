package io.hcmconnect.tenants.server;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/**
 * The script of a server's faults. Each rule counts the requests that it matches, from when it was added. If several
 * rules strike one request, the oldest wins. Thread-safe.
 *
 * <pre>{@code
 * tenant.faults().on("Get_Workers_Request").nth(3, Fault.reset());
 * }</pre>
 */
public final class Faults {
    private final List<Rule> rules = new ArrayList<>();
    private int injected;

    private record Rule(Predicate<Request> matches, IntPredicate strikes, Fault fault, AtomicInteger seen) {}

    Faults() {}

    public Matching onAny() {
        return on(request -> true);
    }

    /** Requests that {@linkplain Request#contains contain} the text. */
    public Matching on(String text) {
        return on(request -> request.contains(text));
    }

    public Matching on(Predicate<Request> matches) {
        return new Matching(matches);
    }

    /** Removes every rule. */
    public synchronized void clear() {
        rules.clear();
    }

    /** How many requests have been struck, so that a test can show that its fault happened. */
    public synchronized int injected() {
        return injected;
    }

    synchronized Optional<Fault> next(Request request) {
        Fault chosen = null;
        for (Rule rule : rules) {
            if (rule.matches().test(request) && rule.strikes().test(rule.seen().incrementAndGet()) && chosen == null) {
                chosen = rule.fault();
                injected++;
            }
        }
        return Optional.ofNullable(chosen);
    }

    private synchronized void add(Rule rule) {
        rules.add(rule);
    }

    /** Chooses which of the matching requests are struck. They are counted from 1. */
    public final class Matching {
        private final Predicate<Request> matches;

        private Matching(Predicate<Request> matches) {
            this.matches = matches;
        }

        public void always(Fault fault) {
            when(count -> true, fault);
        }

        public void once(Fault fault) {
            nth(1, fault);
        }

        public void nth(int n, Fault fault) {
            when(count -> count == n, fault);
        }

        public void first(int n, Fault fault) {
            when(count -> count <= n, fault);
        }

        public void every(int n, Fault fault) {
            when(count -> count % n == 0, fault);
        }

        public void when(IntPredicate count, Fault fault) {
            add(new Rule(matches, count, fault, new AtomicInteger()));
        }
    }
}
