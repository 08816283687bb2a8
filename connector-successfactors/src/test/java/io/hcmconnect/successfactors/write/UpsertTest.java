package io.hcmconnect.successfactors.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WritePlan;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpsertTest extends Writing {
    private record Name(String userId, @Nullable String firstName, Optional<String> title) {}

    @Test
    void aFailedRowInsideHttp200IsRejectedAndTheOthersAreApplied() {
        long applied = upsert("PerEmail")
                .send(List.of(
                        email("nobody", "B", "x@example.com", true), email("000001", "B", "new@example.com", true)));

        assertThat(applied).isEqualTo(1);
        assertThat(failures()).containsExactly("0 REJECTED");
        assertThat(addresses("000001")).contains("new@example.com");
    }

    @Test
    void aFailedRowIsThrownWhereNoHandlerTakesIt() {
        assertThatThrownBy(() -> fixture.client()
                        .write("PerEmail", Action.UPSERT)
                        .send(List.of(email("nobody", "B", "x@example.com", true))))
                .isInstanceOf(ConnectorException.class)
                .hasMessageContainingAll("0 of 1 rows", "index 0, REJECTED", "nobody");
    }

    @Test
    void rowsThatAFailedFullPurgeAcceptedAreSentAgainWithoutTheBadGroup() {
        List<String> before = addresses("000002");

        long applied = upsert("PerEmail")
                .option("purgeType", "full")
                .send(List.of(
                        email("000001", "B", "only@example.com", true),
                        email("000002", "B", "first@example.com", true),
                        email("000002", "P", "second-primary@example.com", true)));

        assertThat(applied).isEqualTo(1);
        assertThat(failed).extracting(Outcome::index).containsExactlyInAnyOrder(1L, 2L);
        assertThat(addresses("000001")).containsExactly("only@example.com");
        assertThat(addresses("000002")).isEqualTo(before);
        assertThat(upserts()).hasSize(2);
        assertThat(upserts().get(1).text()).doesNotContain("000002");
    }

    @Test
    void aPersonsRowsShareARequestHoweverFarApartTheyStand() {
        upsert("PerEmail")
                .option("purgeType", "full")
                .option("batchSize", 1)
                .option("parallel", 3)
                .send(List.of(
                        email("000001", "B", "work@example.com", true),
                        email("000002", "B", "other@example.com", true),
                        email("000001", "P", "home@example.com", false)));

        assertThat(failed).isEmpty();
        assertThat(upserts()).hasSize(2);
        assertThat(addresses("000001")).containsExactlyInAnyOrder("work@example.com", "home@example.com");
    }

    @Test
    void thePrimaryEmailIsSwitchedInOneRequest() {
        upsert("PerEmail")
                .option("batchSize", 1)
                .send(List.of(
                        email("000005", "B", "work@example.com", true),
                        email("000005", "P", "home@example.com", false)));

        assertThat(failed).isEmpty();
        assertThat(read("PerEmail", "personIdExternal", "000005"))
                .filteredOn(email -> email.path("isPrimary").asBoolean())
                .extracting(email -> email.path("emailType").asText())
                .containsExactly("B");
    }

    @Test
    void anAbsentFieldIsLeftAloneAndNullClears() {
        JsonNode before = read("User", "userId", "000002").get(0);
        assertThat(before.hasNonNull("title")).isTrue();

        upsert("User").send(List.of(new Name("000002", null, Optional.empty())));

        JsonNode after = read("User", "userId", "000002").get(0);
        assertThat(failed).isEmpty();
        assertThat(after.get("firstName")).isEqualTo(before.get("firstName"));
        assertThat(after.hasNonNull("title")).isFalse();
    }

    @Test
    void aRecordPurgeClearsWhatItLeavesOutAndThePlanSaysSo() {
        String start = "{`externalCode`:`X`,`startDate`:`2020-01-01`,`status`:`A`";
        upsert("FOCostCenter").send(rows(start + ",`description`:`Old`}"));

        assertThat(upsert("FOCostCenter")
                        .option("purgeType", "record")
                        .plan(rows(start + "}"))
                        .notes())
                .contains(
                        "The purge would clear in FOCostCenter externalCode=X, startDate=2020-01-01: description=Old");
        upsert("FOCostCenter").option("purgeType", "record").send(rows(start + "}"));

        assertThat(failed).isEmpty();
        assertThat(read("FOCostCenter", "externalCode", "X").get(0).hasNonNull("description"))
                .isFalse();
    }

    @Test
    void rowsCanNamePickListOptionsInAnyForm() {
        PickLists lists = fixture.client().pickLists();
        String label = lists.translate("ecEmailType", "B", PickListForm.CODE, PickListForm.LABEL);
        String id = lists.translate("ecEmailType", "B", PickListForm.CODE, PickListForm.ID);

        upsert("PerEmail").pickLists(PickListForm.LABEL).send(List.of(email("000001", label, "a@example.com", true)));
        upsert("PerEmail").rawPickLists().send(List.of(email("000002", id, "b@example.com", true)));

        assertThat(failed).isEmpty();
        assertThat(addresses("000001")).contains("a@example.com");
        assertThat(addresses("000002")).contains("b@example.com");
    }

    @Test
    void aPlanShowsTheRequestAndWhatAFullPurgeWouldRemove() {
        upsert("PerEmail").send(List.of(email("000001", "P", "home@example.com", false)));
        String businessId =
                fixture.client().pickLists().translate("ecEmailType", "B", PickListForm.CODE, PickListForm.ID);

        WritePlan plan = upsert("PerEmail")
                .option("purgeType", "full")
                .plan(List.of(email("000001", "B", "only@example.com", true)));

        assertThat(plan.requests()).singleElement().satisfies(request -> {
            assertThat(request.line()).endsWith("upsert?$format=json&purgeType=full&strictTransactionIsolate=true");
            assertThat(request.body()).contains("\"emailType\":\"" + businessId + "\"", "\"000001\"");
        });
        assertThat(plan.notes())
                .filteredOn(note -> note.startsWith("The purge would"))
                .singleElement()
                .asString()
                .contains("remove", "home@example.com");
        assertThat(upserts()).hasSize(1);
    }

    @Test
    void aPlanSeesSlicesThatAreNotTodays() {
        String start = "{`externalCode`:`X`,`status`:`A`,`startDate`:";
        upsert("FOCostCenter").send(rows(start + "`2020-01-01`}", start + "`2030-01-01`}"));

        assertThat(upsert("FOCostCenter")
                        .option("purgeType", "full")
                        .plan(rows(start + "`2020-01-01`}"))
                        .notes())
                .filteredOn(note -> note.startsWith("The purge would"))
                .singleElement()
                .asString()
                .contains("remove", "2030-01-01");
    }

    @Test
    void anEmployeeCentralRecordIsDeletedByOperation() {
        upsert("PerEmail").send(List.of(email("000001", "P", "home@example.com", false)));

        write("PerEmail", Action.DELETE).send(read("PerEmail", "emailAddress", "home@example.com"));
        write("PerEmail", Action.DELETE).send(rows("{`personIdExternal`:`000001`,`emailType`:`B`}"));

        assertThat(addresses("000001")).isNotEmpty().doesNotContain("home@example.com");
        assertThat(failed).extracting(Outcome::message).containsExactly("isPrimary is required.");
    }

    @ParameterizedTest
    @CsvSource({
        "PerEmail, CREATE, incremental, 'It allows upsert, delete'",
        "User, DELETE, incremental, does not allow delete",
        "Picklist, UPSERT, incremental, read-only",
        "PerEmail, UPSERT, record, User and MDF",
        "Position, UPDATE, full, only to upsert",
        "PerEmail, UPSERT, all, 'incremental, record, full'",
        "CompoundEmployee, UPSERT, incremental, Only OData"
    })
    void whatTheEntityDoesNotAllowIsRefused(String object, Action action, String purge, String message) {
        assertThatThrownBy(
                        () -> write(object, action).option("purgeType", purge).send(List.of()))
                .hasMessageContaining(message);
    }
}
