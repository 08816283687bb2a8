package io.hcmconnect.delivery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An entry as JSON, for a ledger that lives in a cursor or a topic. Empty values are left out. */
public final class LedgerEntryJson {
    private LedgerEntryJson() {}

    public static ObjectNode write(LedgerEntry entry) {
        KeyState state = entry.state();
        TargetCopy copy = entry.copy();
        ObjectNode json = JsonTrees.object()
                .put("key", state.key())
                .put("announcement", state.announcement())
                .put("employeeId", state.employeeId().orElse(""))
                .put("status", state.status().name())
                .put("reason", state.reason())
                .put("time", state.time().toString())
                .put("run", Long.toString(state.run()))
                .put("delivered", state.lastDelivered().map(Instant::toString).orElse(""))
                .put("present", copy.present())
                .put("hash", copy.hash())
                .put("address", copy.address())
                .put("fields", copy.fields().text())
                .put("digest", copy.digest())
                .put("places", entry.places().text())
                .put("recheck", entry.recheck().name())
                .put("told", KeyEvents.text(entry.events().delivered()))
                .put("owed", KeyEvents.text(entry.events().owed()));
        return json.removeIf(value ->
                value.isBoolean() ? !value.booleanValue() : value.asText().isEmpty());
    }

    /** @throws RuntimeException of some kind unless {@link #write} wrote it */
    public static LedgerEntry read(JsonNode json) {
        UnaryOperator<String> text = name -> json.path(name).asText();
        Function<String, Optional<String>> optional =
                name -> Optional.ofNullable(json.path(name).textValue());
        KeyState state = new KeyState(
                text.apply("key"),
                json.path("announcement").asBoolean(),
                optional.apply("employeeId"),
                KeyState.Status.valueOf(text.apply("status")),
                text.apply("reason"),
                Instant.parse(text.apply("time")),
                Long.parseLong(text.apply("run")),
                optional.apply("delivered").map(Instant::parse));
        TargetCopy copy = new TargetCopy(
                json.path("present").asBoolean(),
                text.apply("hash"),
                text.apply("address"),
                FieldSet.parse(text.apply("fields")),
                text.apply("digest"));
        return new LedgerEntry(
                state,
                copy,
                Places.parse(text.apply("places")),
                LedgerEntry.Recheck.valueOf(text.apply("recheck")),
                new KeyEvents(KeyEvents.parse(text.apply("told")), KeyEvents.parse(text.apply("owed"))));
    }
}
