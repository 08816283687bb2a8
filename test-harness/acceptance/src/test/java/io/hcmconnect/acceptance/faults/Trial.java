package io.hcmconnect.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.acceptance.faults.Mishap.Trait;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.tenants.server.Request;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs an operation under a fault, and holds it to what every operation promises. */
final class Trial {
    private static final Duration FIRST_TIMEOUT = Duration.ofMillis(250);
    private static final Duration LAST_TIMEOUT = Duration.ofSeconds(4);

    private final Operation operation;
    private final Transcript faultless;
    private final List<Request> conversation;

    /** Runs the operation without a fault, to learn its result and its requests. */
    Trial(Operation operation) {
        this.operation = operation;
        try (Stage stage = new Stage(operation.vendor())) {
            Operation.Task task = operation.setUp().apply(stage);
            stage.tenant.requests().clear();
            faultless = Transcript.of(stage, Map.of(), task);
            conversation = stage.tenant.requests().all();
            assertThat(faultless.failure()).isEmpty();
            assertThat(faultless.data).as(faultless.toString()).isNotEmpty();
            task.audit(faultless);
        }
    }

    List<Strike> strikes() {
        return Strike.allOn(operation, conversation);
    }

    /**
     * On a busy machine a short timeout also ends healthy requests, so a fault that hangs gets longer ones until the case
     * passes. Wrong data is never excused.
     *
     * @return whether the result was complete
     */
    boolean run(Strike strike) {
        for (Duration timeout = FIRST_TIMEOUT; ; timeout = timeout.multipliedBy(4)) {
            try (Stage stage = new Stage(operation.vendor())) {
                Operation.Task task = operation.setUp().apply(stage);
                stage.tenant.requests().clear();
                strike.script().accept(stage.tenant);
                Map<String, String> settings = strike.is(Trait.HANGS) ? timeouts(timeout) : Map.of();
                Leftovers leftovers = new Leftovers();
                long start = System.nanoTime();
                Transcript told = leftovers.watch(() -> Transcript.of(stage, settings, task));
                Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
                stage.tenant.faults().clear();

                isTrue(told);
                task.audit(told);
                try {
                    assertThat(stage.tenant.faults().injected())
                            .as("requests struck")
                            .isPositive();
                    getsOver(strike, told, elapsed);
                    leftovers.areNone(stage.tenant, strike);
                    return !told.admitsTrouble(faultless);
                } catch (AssertionError e) {
                    if (!strike.is(Trait.HANGS) || timeout.compareTo(LAST_TIMEOUT) >= 0) {
                        throw e;
                    }
                }
            }
        }
    }

    private static Map<String, String> timeouts(Duration timeout) {
        return Map.of("http.readTimeout", timeout.toMillis() + "ms", "http.bodyTimeout", timeout.toMillis() + "ms");
    }

    /** The complete result, or a part of it and a clear failure. */
    private void isTrue(Transcript told) {
        Map<String, Integer> due =
                new HashMap<>(faultless.data.stream().collect(Collectors.toMap(item -> item, item -> 1, Integer::sum)));
        Optional<String> wrong = told.data.stream()
                .filter(item -> due.merge(item, -1, Integer::sum) < 0)
                .findFirst();
        assertThat(wrong).as("a wrong or repeated item, among %s", told).isEmpty();
        if (!told.admitsTrouble(faultless)) {
            assertThat(told.data.equals(faultless.data) && told.complaints.size() == faultless.complaints.size())
                    .withFailMessage("A short success: %s, in place of %s", told, faultless)
                    .isTrue();
        }
        told.failure().ifPresent(failure -> {
            assertThat(failure.kind()).as("%s", told).isNotIn(Kind.INVALID, Kind.INTERRUPTED, Kind.STORAGE);
            assertThat(failure.getMessage()).isNotBlank().doesNotContain("Exception", "null", "<html");
        });
    }

    private void getsOver(Strike strike, Transcript told, Duration elapsed) {
        boolean troubled = told.admitsTrouble(faultless);
        boolean passing = strike.is(Trait.PASSING) && !strike.lasting() && !operation.is(Operation.Trait.FRAGILE);
        assertThat(troubled && (passing || strike.is(Trait.HARMLESS)))
                .withFailMessage("It gave up: %s", told)
                .isFalse();
        if (strike.is(Trait.ASKS_FOR_A_PAUSE) && !troubled && !strike.kinds().test("logout")) {
            assertThat(elapsed).as("the time taken, Retry-After included").isGreaterThanOrEqualTo(Mishap.PAUSE);
        }
    }
}
