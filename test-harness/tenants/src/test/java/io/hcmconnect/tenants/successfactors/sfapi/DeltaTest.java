package io.hcmconnect.tenants.successfactors.sfapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DeltaTest extends SfapiFixture {
    private static final String SELECT =
            "SELECT person, address_information, email_information, employment_information,"
                    + " job_information, compensation_information, paycompensation_recurring FROM CompoundEmployee";
    private static final String SEPTEMBER = "2026-09-20T12:00:00Z";
    private static final String JOB = "sfobject/person/employment_information/job_information";

    private Transaction hire;
    private int worker;
    private Worker hired;

    /** Someone is hired in September, and the consumer synchronises. */
    @BeforeEach
    void hireInSeptember() {
        hire = company.edit().hire(day("09-16"));
        worker = hire.worker();
        hired = company.worker(worker, day("09-16"));
        moveTo("2026-10-15T12:00:00Z");
    }

    @Test
    void aPeriodDeltaHoldsBackWhatAnEffectiveDatedOneGivesAtOnce() {
        company.edit().correct(hire, hired.job().withTitle("Corrected"));
        moveTo("2026-10-30T12:00:00Z");
        company.edit().change(worker, day("10-15"), hired.pay().withAmount(new BigDecimal("99000")));
        company.edit().change(worker, day("11-01"), hired.address().withStreet("1 New Street"));
        company.edit().change(worker, hired.emails().without(Fact.Usage.HOME));
        moveTo("2026-10-31T12:00:00Z");
        String job = "CHANGE job_information 2026-09-16 9999-12-31";
        String salary = "CHANGE paycompensation_recurring 2026-10-15 9999-12-31";
        String address = "CHANGE address_information 2026-11-01 9999-12-31";
        String email = "DELETE email_information";
        String[] withSalary = {
            "CHANGE compensation_information 2026-10-15 9999-12-31", "INSERT compensation_event_information"
        };

        assertThat(changes(delta(SEPTEMBER)))
                .containsExactly(address, email, job, withSalary[0], salary, withSalary[1]);

        Xml october = period(SEPTEMBER, "10-01", "10-31");
        assertThat(changes(october)).containsExactly(email, job, withSalary[0], salary, withSalary[1]);
        assertThat(october.texts("sfobject/person/address_information/address1"))
                .containsExactly(hired.address().street());

        String watermark = october.text("sfobject/execution_timestamp");
        assertThat(period(watermark, "10-01", "10-31", "resultOptions=isNotFirstQuery")
                        .all("sfobject"))
                .isEmpty();
        assertThat(changes(period(watermark, "10-01", "10-31", "isNotFirstQuery=true")))
                .contains(salary)
                .doesNotContain(job);

        moveTo("2026-11-02T12:00:00Z");
        assertThat(changes(period(watermark, "11-01", "11-30"))).containsExactly(address);
    }

    @Test
    void aHireIsInsertedWholeInItsOwnPeriod() {
        assertThat(changes(delta("2026-09-15T11:00:00Z")))
                .hasSizeGreaterThan(7)
                .allMatch(change -> change.startsWith("INSERT"));
        assertThat(period("2026-09-15T11:00:00Z", "08-01", "08-31").all("sfobject"))
                .isEmpty();
        assertThat(changes(period(SEPTEMBER, "09-01", "09-30"))).startsWith("INSERT person");
    }

    @Test
    void anInsertedSliceChangesItsIntervalInEitherRendering() {
        company.edit().change(worker, day("10-01"), hired.job().withTitle("Lead"));
        Xml mixed = delta(SEPTEMBER);
        assertThat(mixed.texts(JOB + "/action")).containsExactly("NO CHANGE", "CHANGE");
        assertThat(mixed.texts(JOB + "/end_date")).containsExactly("2026-09-30", "9999-12-31");
        assertThat(mixed.texts(JOB + "/job_title")).containsExactly(hired.job().title(), "Lead");
        assertThat(mixed.text(JOB + "/job_title/previous"))
                .isEqualTo(hired.job().title());

        Xml narrow = delta(
                SEPTEMBER, "resultOptions=changedSegmentsOnly,changedFieldsOnly", "resultOptions=renderPreviousTags");
        assertThat(narrow.one("sfobject/person").names())
                .containsExactly("action", "person_id_external", "employment_information");
        assertThat(narrow.one(JOB).names())
                .containsExactly(
                        "action",
                        "end_date",
                        "event",
                        "event_previous",
                        "event_reason",
                        "event_reason_previous",
                        "job_title",
                        "job_title_previous",
                        "seq_number",
                        "start_date");
    }

    @Test
    void aFilledFieldHasAnEmptyPreviousAndAClearedOneOnlyThat() {
        String end = "sfobject/person/employment_information/end_date";
        Transaction leaving = company.edit().terminate(worker, day("10-31"));
        assertThat(List.of(delta(SEPTEMBER).text(end), delta(SEPTEMBER).text(end + "/previous")))
                .containsExactly("2026-10-31", "");

        moveTo("2026-10-16T12:00:00Z");
        company.edit().rescind(leaving);
        Xml undone = delta("2026-10-15T12:00:00Z");
        assertThat(List.of(undone.text(end), undone.text(end + "/previous"))).containsExactly("", "2026-10-31");
        assertThat(changes(undone))
                .containsExactly(
                        "CHANGE employment_information 2026-09-16 ",
                        "CHANGE job_information 2026-11-01 9999-12-31",
                        "DELETE job_event_information");
    }

    @Test
    void aRescindedHireIsDeletedAndThenGone() {
        company.edit().rescind(hire);
        assertThat(changes(delta(SEPTEMBER))).isNotEmpty().allMatch(change -> change.startsWith("DELETE"));
        assertThat(query(SELECT + " WHERE " + thisWorker()).all("sfobject")).isEmpty();
    }

    @Test
    void aValueThatChangedBackLeavesAnEmptyPageWithMore() {
        Fact.Emails emails = company.worker(0, day("10-15")).emails();
        company.edit().change(0, emails.without(Fact.Usage.HOME));
        company.edit().change(0, emails);
        company.edit().change(worker, hired.emails().without(Fact.Usage.HOME));
        List<Xml> pages = pagesFrom(query(SELECT + since(SEPTEMBER), "queryMode=Delta", "maxRows=1"));
        assertThat(pages).extracting(page -> page.text("numResults")).containsExactly("0", "1");
    }

    @Test
    void aLateCommitFallsBetweenAdjoiningWindows() {
        company.edit()
                .committingAfter(Duration.ofMinutes(2))
                .change(worker, hired.job().withTitle("Late"));
        moveTo("2026-10-15T12:01:00Z");
        assertThat(delta(SEPTEMBER).all("sfobject")).isEmpty();
        moveTo("2026-10-15T13:00:00Z");
        assertThat(delta("2026-10-15T12:01:00Z").all("sfobject")).isEmpty();
        assertThat(delta(SEPTEMBER).texts(JOB + "/job_title")).contains("Late");
    }

    /** The actions, applied day by day to an earlier full read, must give the company's own truth. */
    @Test
    void deltasRebuildTheTimelineAfterRandomEdits() {
        Random random = new Random(1);
        List<LocalDate> days = day("09-01").datesUntil(day("11-30")).toList();
        Map<LocalDate, String> titles = new HashMap<>();
        day("09-16")
                .datesUntil(day("11-30"))
                .forEach(day -> titles.put(day, hired.job().title()));
        List<Transaction> made = new ArrayList<>();
        for (int round = 0; round < 40; round++) {
            String watermark = clock.instant().toString();
            clock.advance(Duration.ofSeconds(1));
            for (int edit = 0; edit < 3; edit++) {
                LocalDate day = days.get(15 + random.nextInt(20));
                switch (made.isEmpty() ? 0 : random.nextInt(5)) {
                    case 0, 1 ->
                        made.add(company.edit().change(worker, day, hired.job().withTitle("T" + random.nextInt(3))));
                    case 2 -> company.edit().rescind(made.remove(random.nextInt(made.size())));
                    case 3 -> company.edit().move(made.get(random.nextInt(made.size())), day);
                    default -> company.edit().move(hire, days.get(10 + random.nextInt(10)));
                }
            }
            for (Xml slice :
                    delta(watermark, "resultOptions=changedSegmentsOnly").all(JOB)) {
                String title = slice.text("action").equals("DELETE") ? null : slice.text("job_title");
                days.stream()
                        .filter(day -> !day.isBefore(LocalDate.parse(slice.text("start_date"))))
                        .filter(day -> !day.isAfter(LocalDate.parse(slice.text("end_date"))))
                        .forEach(day -> titles.put(day, title));
            }
            for (LocalDate day : days) {
                Fact.Job truth = company.worker(worker, day).job();
                assertThat(titles.get(day))
                        .as("round %d, %s", round, day)
                        .isEqualTo(truth == null ? null : truth.title());
            }
        }
    }

    private Xml delta(String since, String... parameters) {
        return query(SELECT + since(since) + " AND " + thisWorker(), with("queryMode=delta", parameters));
    }

    private Xml period(String since, String from, String to, String... parameters) {
        String period = " AND fromDate = to_date('%s') AND toDate = to_date('%s') AND ".formatted(day(from), day(to));
        return query(SELECT + since(since) + period + thisWorker(), with("queryMode=periodDelta", parameters));
    }

    private String thisWorker() {
        return "person_id_external = '" + hired.identity().workerId() + "'";
    }

    private static String since(String instant) {
        return " WHERE last_modified_on > to_datetime('" + instant + "')";
    }

    private static String[] with(String mode, String... parameters) {
        return Stream.concat(Stream.of(mode), Stream.of(parameters)).toArray(String[]::new);
    }

    /** Action, segment and dates of all that changed, in the order of the reply. */
    private static List<String> changes(Xml element) {
        List<String> changes = new ArrayList<>();
        for (String action : element.texts("action")) {
            if (!action.equals("NO CHANGE")) {
                changes.add(Stream.of(
                                List.of(action, element.name()), element.texts("start_date"), element.texts("end_date"))
                        .flatMap(List::stream)
                        .collect(Collectors.joining(" ")));
            }
        }
        element.children().forEach(child -> changes.addAll(changes(child)));
        return changes;
    }

    private static LocalDate day(String monthAndDay) {
        return LocalDate.parse("2026-" + monthAndDay);
    }
}
