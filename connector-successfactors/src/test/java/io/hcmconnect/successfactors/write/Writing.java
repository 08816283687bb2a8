package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.WriteBuilder;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.successfactors.testing.Fixture;
import io.hcmconnect.tenants.server.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** What the tests of writes share: a tenant of their own, and ways to write to it and look at it. */
abstract class Writing {
    final Fixture fixture = Fixture.of(12);
    final List<Outcome> failed = new ArrayList<>();

    @AfterEach
    void close() {
        fixture.close();
    }

    WriteBuilder write(String object, WriteRequest.Action action) {
        return fixture.client()
                .write(object, action)
                .option("resendDelay", "1ms")
                .onFailedRow(failed::add);
    }

    WriteBuilder upsert(String object) {
        return write(object, WriteRequest.Action.UPSERT);
    }

    static Map<String, Object> email(String person, String type, String address, boolean primary) {
        return Map.of("personIdExternal", person, "emailType", type, "emailAddress", address, "isPrimary", primary);
    }

    static List<Json> rows(String... rows) {
        return Stream.of(rows).map(row -> Json.of(row.replace('`', '"'))).toList();
    }

    List<JsonNode> read(String object, String field, String value) {
        return Fixture.records(
                fixture.query(object).where(Filter.field(field).eq(value)).pickLists(PickListForm.CODE));
    }

    List<String> addresses(String person) {
        return read("PerEmail", "personIdExternal", person).stream()
                .map(email -> email.path("emailAddress").asText())
                .toList();
    }

    List<Request> upserts() {
        return fixture.tenant().server().requests().containing("/upsert");
    }

    /** As {@code index STATUS}. */
    List<String> failures() {
        return failed.stream()
                .map(outcome -> outcome.index() + " " + outcome.status())
                .sorted()
                .toList();
    }
}
