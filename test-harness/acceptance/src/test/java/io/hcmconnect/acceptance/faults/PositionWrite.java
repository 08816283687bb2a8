package io.hcmconnect.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes three positions, one a request. Each outcome must agree with what the tenant then holds. */
final class PositionWrite implements Operation.Task {
    private static final List<String> CODES = List.of("F0", "F1", "F2");

    private final Stage stage;
    private final Action action;
    private final List<Outcome> outcomes = new ArrayList<>();

    PositionWrite(Stage stage, Action action) {
        this.stage = stage;
        this.action = action;
        if (action == Action.UPDATE || action == Action.DELETE) {
            try (Connection connection = stage.connect(Map.of())) {
                write(connection, Action.UPSERT, "Before", Map.of()).toList();
            }
        }
    }

    @Override
    public void run(Connection connection, Transcript transcript) {
        Map<String, String> options =
                action == Action.UPSERT ? Map.of("batchSize", "1", "resendDelay", "1ms") : Map.of("resendDelay", "1ms");
        try (Results<Outcome> results = write(connection, action, "After", options)) {
            results.forEachRemaining(outcome -> {
                outcomes.add(outcome);
                (outcome.status() == Outcome.Status.APPLIED ? transcript.data : transcript.complaints)
                        .add(outcome.index() + " " + outcome.status() + " " + outcome.message());
            });
        }
    }

    @Override
    public void audit(Transcript transcript) {
        Query query = Query.of("Position")
                .withSelect(List.of("code", "positionTitle"))
                .withFilter(Filter.field("code").in(CODES));
        Transcript held = Transcript.of(stage, Map.of(), Operations.reading(query));
        assertThat(held.failure()).isEmpty();
        for (int row = 0; row < CODES.size(); row++) {
            long index = row;
            Optional<String> record = held.data.stream()
                    .filter(line -> line.contains(CODES.get((int) index)))
                    .findFirst();
            boolean written = action == Action.DELETE
                    ? record.isEmpty()
                    : record.orElse("").contains("After");
            List<Outcome> own = outcomes.stream()
                    .filter(outcome -> outcome.index() == index)
                    .toList();
            // A write that fails before it has read its rows gives no outcome at all.
            assertThat(own).as("outcomes of row %d", row).hasSize(outcomes.isEmpty() ? 0 : 1);
            if (own.stream().noneMatch(outcome -> outcome.status() == Outcome.Status.UNKNOWN)) {
                assertThat(written)
                        .as("whether row %d is written, after %s", row, own)
                        .isEqualTo(own.stream().anyMatch(outcome -> outcome.status() == Outcome.Status.APPLIED));
            }
        }
    }

    private static Results<Outcome> write(
            Connection connection, Action how, String title, Map<String, String> options) {
        String row =
                "{\"code\":\"%s\",\"effectiveStartDate\":\"2020-01-01\",\"effectiveStatus\":\"A\",\"positionTitle\":\"%s\"}";
        return connection
                .writes()
                .orElseThrow()
                .write(
                        new WriteRequest("Position", how, options, Optional.empty()),
                        CODES.stream()
                                .map(code -> Json.of(row.formatted(code, title)))
                                .iterator());
    }
}
