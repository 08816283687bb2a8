package io.hcmconnect.successfactors.changes;

import static io.hcmconnect.spi.ConnectorException.Kind.BASELINE_NEEDED;
import static io.hcmconnect.spi.ConnectorException.Kind.INCOMPLETE;
import static io.hcmconnect.spi.ConnectorException.Kind.INVALID;
import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.FeedCursor;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.successfactors.testing.Replies;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.successfactors.sfapi.compound.LogItems;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EmployeeDeltaTest extends OnAFeed {
    private static final String JOBS = "person/employment_information/job_information";
    private static final Organisation.Department INSIDE = Organisation.DEPARTMENTS.get(1);

    private QueryBuilder employees() {
        return query("CompoundEmployee", "person", "email_information", "job_information");
    }

    @Test
    void aFullReadHandsOverToDeltas() {
        assertThat(run(employees())).hasSize(19).allMatch(change -> change.kind() == Change.Kind.UPSERT);
        String before = job(ANNA).title();
        retitle(ANNA, "Pilot");

        Change delta = only(run(employees()));

        assertThat(summary(List.of(delta))).containsExactly("DELTA " + id(ANNA));
        assertThat(values(delta, JOBS + "[action=CHANGE]/job_title")).containsExactly("Pilot");
        assertThat(values(delta, JOBS + "[action=CHANGE]/previous/job_title")).containsExactly(before);
        assertThat(run(employees())).isEmpty();
    }

    @Test
    void theWatermarkIsAWholeSecondOnTheServersClock() {
        pass(Duration.ofMillis(123));
        Clock ahead = Clock.offset(fixture.clock(), Duration.ofMinutes(10));
        try (SuccessFactorsClient client = fixture.builder(fixture.tenant().passwordSettings())
                .clock(ahead)
                .build()) {
            run(client.query("CompoundEmployee"));
            assertThat(watermark()).isEqualTo("2026-03-02T17:59:59Z");
            fixture.tenant().requests().clear();
            run(client.query("CompoundEmployee"));
        }
        assertThat(fixture.tenant().requests().containing("2026-03-02T17:59:59Z"))
                .hasSize(1);
    }

    @Test
    void aValueThatChangesBackJustAfterARunIsSent() {
        run(employees());
        String original = job(ANNA).title();
        Transaction change = retitle(ANNA, "Pilot");
        run(employees());
        company.edit().rescind(change);

        assertThat(values(only(run(employees())), JOBS + "[action=CHANGE]/job_title"))
                .containsExactly(original);
    }

    @Test
    void anUnchangedEmployeeHasTheSameBytesInEveryRead() {
        Feed feed = feed(Query.of("CompoundEmployee"));
        Change first = (Change) feed.snapshot().toList().get(3);
        pass(Duration.ofDays(1));

        assertThat(feed.fetch(List.of(first.key(), "999999")).toList()).containsExactly(first, Change.delete("999999"));
        assertThat(feed.fetchEmployees(List.of(first.employeeId().orElseThrow(), "nobody"))
                        .toList())
                .hasSize(2)
                .startsWith(first)
                .last()
                .isInstanceOf(Rejected.class);
        assertThat(feed.shape().field("execution_timestamp")).isEmpty();
    }

    @Test
    void whoeverIsEditedDuringAReadIsSentAgainWhole() {
        during("queryMore", 1, () -> {
            retitle(0, "Read before");
            retitle(ANNA, "Read after");
        });
        run(employees().pageSize(5));

        assertThat(summary(run(employees()))).containsExactly("UPSERT " + id(0), "UPSERT " + id(ANNA));
        retitle(ANNA, "Pilot");
        assertThat(summary(run(employees()))).containsExactly("DELTA " + id(ANNA));
    }

    @Test
    void aChangeThatWasReadAheadOfTheWatermarkAndThenUndoneIsRepaired() {
        List<Transaction> made = new ArrayList<>();
        during("queryMore", 1, () -> made.add(retitle(ANNA, "Pilot")));
        during("queryMore", 3, () -> company.edit().rescind(made.get(0)));
        assertThat(run(employees().pageSize(5)))
                .anyMatch(change -> values(change, JOBS + "/job_title").contains("Pilot"));

        assertThat(values(only(run(employees())), JOBS + "/job_title"))
                .isNotEmpty()
                .doesNotContain("Pilot");
    }

    @Test
    void aHireThatIsReadAndThenRescindedDuringOneRunIsDeletedByTheNext() {
        run(employees());
        List<Transaction> hires = new ArrayList<>();
        during("last_modified_on", 1, () -> hires.add(company.edit().hire(today())));
        during("last_modified_on", 2, () -> company.edit().rescind(hires.get(0)));
        Change hired = only(run(employees()));

        assertThat(run(employees())).containsExactly(Change.delete(hired.key()));
    }

    @Test
    void tellsWhoWasEditedThoughNothingDiffers() {
        Map<String, String> keys = run(employees()).stream()
                .collect(Collectors.toMap(change -> change.employeeId().orElseThrow(), Change::key));
        company.edit().rescind(retitle(ANNA, "Pilot"));
        retitle(CHLOE, "Not asked for");

        assertThat(feed(Query.of("CompoundEmployee"))
                        .editedSince(watermark(), List.of(keys.get(id(ANNA)), keys.get(id(BORIS)))))
                .containsExactly(keys.get(id(ANNA)));
    }

    @Test
    void whoeverPassedThroughTheFilterSinceTheWatermarkIsADelete() {
        Fact.Job outside = job(ANNA).withDepartment(Organisation.DEPARTMENTS.get(2));
        int mover = company.edit().hire(today(), outside).worker();
        QueryBuilder filtered = employees().where(field("department").eq(INSIDE.code()));
        run(filtered);
        company.edit().rescind(company.edit().change(mover, today().plusDays(1), outside.withDepartment(INSIDE)));

        assertThat(only(run(filtered)).kind()).isEqualTo(Change.Kind.DELETE);
    }

    @Test
    void aRestartedReadKeepsItsEarliestTimestamp() {
        Instant start = company.now().plus(Duration.ofHours(1));
        during("queryMore", 1, () -> retitle(0, "Pilot"));
        fixture.tenant().faults().on("queryMore").nth(2, Fault.reset());

        assertThat(run(employees().pageSize(5))).hasSize(19);

        assertThat(notices).anyMatch(notice -> notice.message().contains("starts again"));
        assertThat(watermark()).isEqualTo(start.minusSeconds(1));
        assertThat(values(only(run(employees())), JOBS + "/job_title")).contains("Pilot");
    }

    @Test
    void aQuietTenantNeverDriftsIntoTheLimit() {
        run(employees());
        for (int month = 0; month < 5; month++) {
            pass(Duration.ofDays(30));
            assertThat(run(employees())).isEmpty();
            assertThat(watermark()).isEqualTo(company.now().minusSeconds(2));
        }
        assertThat(notices).isEmpty();
    }

    @Test
    void aTenantWithoutEmployeesAdvancesByItsDateHeader() {
        IntStream.range(0, company.size()).forEach(company.edit()::delete);
        assertThat(run(employees())).isEmpty();
        assertThat(watermark()).isEqualTo("2026-03-02T17:54:59Z");

        company.edit().hire(today());

        assertThat(values(only(run(employees())), "person/action")).containsExactly("INSERT");
    }

    @Test
    void theLimitIsJudgedByTheServersClock() {
        Clock farAhead = Clock.offset(fixture.clock(), Duration.ofDays(30));
        try (SuccessFactorsClient client = fixture.builder(fixture.tenant().passwordSettings())
                .clock(farAhead)
                .build()) {
            QueryBuilder employees = client.query("CompoundEmployee").onNotice(notices::add);
            run(employees);
            retitle(ANNA, "Pilot");
            goTo("2026-06-01");
            assertThat(run(employees)).hasSize(1);
            assertThat(notices).singleElement().asString().contains("limit of three months");

            goTo("2026-09-02");
            assertFails(() -> run(employees), BASELINE_NEEDED, "three months", "full read");
        }
    }

    @Test
    void sinceSkipsTheFullRead() {
        cursor = FeedCursor.now();
        assertThat(run(employees())).isEmpty();
        Instant before = company.now();
        pass(Duration.ofSeconds(1));
        retitle(ANNA, "Pilot");
        assertThat(run(employees())).hasSize(1);

        cursor = FeedCursor.since(before);
        assertThat(summary(run(employees()))).containsExactly("DELTA " + id(ANNA));
        cursor = FeedCursor.since(company.now().plus(Duration.ofDays(1)));
        assertFails(() -> run(employees()), INVALID, "server's clock");
    }

    @Test
    void aWithheldEmployeeComesWholeOnceTheServiceHasThem() {
        run(employees());
        retitle(ANNA, "Pilot");
        fixture.tenant().sfapi().logItems().omitPerson(id(ANNA), LogItems.ALWAYS);
        assertThat(run(employees())).isEmpty();
        assertThat(rejected).hasSize(1);

        fixture.tenant().sfapi().logItems().clear();
        changeEmail(ANNA, "anna@example.com");

        assertThat(run(employees()))
                .hasSize(1)
                .allMatch(change -> change.kind() == Change.Kind.UPSERT
                        && values(change, JOBS + "/job_title").contains("Pilot"));
    }

    @Test
    void anOmittedFieldIsUnknownAndFollowsInAWholeRecord() {
        run(employees());
        retitle(ANNA, "Pilot");
        fixture.tenant().sfapi().logItems().omitField(id(ANNA), "job_information", "job_title", 1);
        assertThat(values(only(run(employees())), JOBS + "/unknown")).containsOnly("job_title");

        Change whole = only(run(employees()));

        assertThat(whole.kind()).isEqualTo(Change.Kind.UPSERT);
        assertThat(values(whole, JOBS + "/job_title")).contains("Pilot");
        assertThat(run(employees())).isEmpty();
    }

    @Test
    void aRescindedHireIsADelete() {
        Transaction hire = company.edit().hire(today().plusDays(9));
        run(employees());
        company.edit().rescind(hire);

        assertThat(summary(run(employees()))).containsExactly("DELETE " + id(hire.worker()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "changedSegmentsOnly,changedFieldsOnly"})
    void aRescindedHireIsNamedInAFilteredFeedAndInABriefOne(String options) {
        Transaction hire = company.edit().hire(today().plusDays(9), job(ANNA));
        QueryBuilder staff = options.isEmpty()
                ? employees().where(field("department").eq(INSIDE.code()))
                : employees().option("resultOptions", options);
        run(staff);
        company.edit().rescind(hire);

        assertThat(run(staff)).containsExactly(delete("1020", "000021"));
    }

    @Test
    void aTenantThatFindsNobodyByKeyFailsTheLookupAndDeletesNobody() {
        Feed feed = feed(Query.of("CompoundEmployee"));
        fixture.tenant().faults().on("person_id IN").always(Fault.answer(Replies.page("")));

        assertFails(() -> feed.fetch(List.of("1014")).toList(), INCOMPLETE, "deletes nobody");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFilteredFeedSendsWholeRecordsWhereThePastCannotBeRead(boolean refused) {
        QueryBuilder filtered = employees().where(field("department").eq(INSIDE.code()));
        run(filtered);
        fixture.tenant()
                .faults()
                .on("snapshot_date")
                .always(Fault.answer(refused ? Replies.sfqlRefusal() : Replies.page("")));
        retitle(ANNA, "Pilot");

        assertThat(summary(run(filtered))).containsExactly("UPSERT " + id(ANNA));
    }

    @Test
    void anEmployeeWhoIsWithheldWithoutAnIdFailsTheRun() {
        run(employees());
        fixture.tenant()
                .faults()
                .on("last_modified_on")
                .always(Fault.answer(Replies.page(
                        "<sfobject><log><log_item><severity>ERROR</severity></log_item></log></sfobject>")));

        assertFails(() -> run(employees()), INCOMPLETE, "without a key");
    }

    @Test
    void peopleMoveIntoTheFilterWholeAndOutOfItAsDeletes() {
        Fact.Job outside = job(ANNA).withDepartment(Organisation.DEPARTMENTS.get(2));
        int mover = company.edit().hire(today(), outside).worker();
        QueryBuilder filtered = query("CompoundEmployee", "person", "email_information")
                .where(field("department").eq(INSIDE.code()));
        assertThat(summary(run(filtered))).doesNotContain("UPSERT " + id(mover));

        Transaction move = company.edit().change(mover, today().plusDays(1), outside.withDepartment(INSIDE));
        Change arrival = only(run(filtered));
        assertThat(summary(List.of(arrival))).containsExactly("UPSERT " + id(mover));
        assertThat(record(arrival).findValue("job_information")).isNull();

        changeEmail(mover, "mover@example.com");
        assertThat(summary(run(filtered))).containsExactly("DELTA " + id(mover));

        company.edit().rescind(move);
        assertThat(run(filtered)).containsExactly(delete(arrival.key(), id(mover)));
    }

    @Test
    void aDateThatMovesWithTodayMovesPeopleToo() {
        int early = company.edit().hire(today().plusDays(40)).worker();
        Change first = only(run(employees().where(field("start_date").ge(today().plusDays(40)))));
        assertThat(first.employeeId()).contains(id(early));
        pass(Duration.ofDays(1));

        assertThat(run(employees().where(field("start_date").ge(today().plusDays(40)))))
                .containsExactly(delete(first.key(), id(early)));
    }

    @Test
    void resultOptionsShortenDeltasAndLeaveWholeRecordsAlone() {
        QueryBuilder brief = employees().option("resultOptions", "changedSegmentsOnly");
        assertThat(run(brief)).hasSize(19);
        changeEmail(ANNA, "anna@example.com");

        assertThat(record(only(run(brief))).findValue("job_information")).isNull();
    }

    @Test
    void aPlanShowsTheDeltaAndSendsNoQuery() {
        run(employees());
        Feed feed = feed(Query.of("CompoundEmployee"));
        fixture.tenant().requests().clear();

        assertThat(feed.plan(cursor.start()).toString()).contains("delta", "2026-03-02T17:59:59");
        assertThat(fixture.tenant().requests().total()).isZero();
    }

    @Test
    void whatWouldLoseChangesIsRefusedAtOnce() {
        QueryBuilder wrong = query("CompoundEmployee", "person/person_id")
                .where("last_modified_on > '2026-03-01T00:00:00Z' and effective_end_date = '2026-03-01'")
                .option("queryMode", "snapshot")
                .option("resultOptions", "isNotFirstQuery")
                .limit(5);

        assertFails(() -> run(wrong), INVALID, "6 mistakes", "not a segment", "sets 'last_modified_on' itself");
        assertFails(() -> employees().changes(cursor, Change.Event.HIRE), INVALID, "takes no events");
        assertFails(() -> run(query("sfapi:User")), INVALID, "sfapi:User has no change feed");
    }
}
