package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.RunReport;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.flows.definition.FlowError;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.spi.event.PushedEvent;
import io.hcmconnect.sync.QueryChangedException;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.successfactors.events.JobEventMessage;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Flows by timer, by ID and by event, over time. */
class FlowTriggersIT extends OnAFlowRig {
    private static final String DELTA = FlowRig.example("employee-delta");
    private static final String PAYROLL = FlowRig.example("payroll-delta");
    private static final String HIRES = FlowRig.example("hire-event");
    private static final int EMPLOYEE = 14;

    @Test
    void feedSendsChangesByTimerAndNamedEmployeesOnRequest() {
        rig.run(DELTA);
        rig.company.edit().change(EMPLOYEE, named(rig.company, EMPLOYEE, "Grace"));
        rig.run(DELTA);
        assertThat(rig.arrivals).singleElement().asString().contains("PUT /employees/" + rig.id(EMPLOYEE), "Grace");

        FeedPosition before = rig.store.position("employee-delta");
        RunReport report =
                rig.run(DELTA, RunRequest.resend(List.of(rig.id(EMPLOYEE), "nobody"), new Trigger("request", "ada")));

        assertThat(rig.arrivals).singleElement().asString().contains("Grace");
        assertThat(report.employees())
                .extracting(employee -> employee.problem().isPresent())
                .containsExactly(false, true);
        assertThat(report.receipts().get(0).trigger().caller()).isEqualTo("ada");
        assertThat(rig.store.position("employee-delta")).isEqualTo(before);
        assertThatThrownBy(() -> rig.run(DELTA.replace("changes: true", "changes: true\n  where: employeeId != 'x'")))
                .isInstanceOf(QueryChangedException.class);
    }

    @Test
    void feedParksADeleteUntilTheFlowSaysWhatToDoWithIt() {
        String silent = DELTA.substring(0, DELTA.indexOf("onDelete"));
        String id = rig.id(EMPLOYEE);
        rig.run(silent);
        rig.company.edit().delete(EMPLOYEE);

        assertThat(rig.run(silent, RunRequest.of(Mode.RECONCILE, Trigger.schedule()))
                        .hasParked())
                .isTrue();
        assertThat(rig.arrivals).noneMatch(request -> request.contains(id));

        rig.run(DELTA);
        assertThat(rig.arrivals).contains("demo:rest got DELETE /employees/" + id);
    }

    @Test
    void feedClosesEachPayPeriodBeforeTheNextAndSkipsNone() {
        rig.run(PAYROLL);
        assertThat(rig.arrivals)
                .singleElement()
                .asString()
                .contains(
                        "pay_2026-03_1.csv\nemployee,event,from,department,pay,formerPay,currency,status,lastDay,undoes\n");
        moveDepartment(EMPLOYEE, LocalDate.of(2026, 3, 20));
        moveDepartment(EMPLOYEE + 1, LocalDate.of(2026, 4, 15));
        rig.clock.set(Instant.parse("2026-05-05T12:00:00Z"));

        RunReport report = rig.run(PAYROLL, RunRequest.of(Mode.RUN, Trigger.schedule()));

        assertThat(report.receipts()).hasSize(3);
        assertThat(rig.arrivals.get(0))
                .contains("pay_2026-03_2.csv")
                .contains(rig.id(EMPLOYEE) + ",change,2026-03-20")
                .doesNotContain("2026-04-15");
        assertThat(rig.arrivals.get(1))
                .contains("pay_2026-04_3.csv")
                .contains(rig.id(EMPLOYEE + 1) + ",change,2026-04-15");
        assertThat(rig.store.position("payroll-delta").period()).contains(LocalDate.of(2026, 5, 1));
    }

    @Test
    void payrollGetsARetroactiveRiseWithTheFormerPayAndAPurgeAsADelete() {
        Fact.Pay pay = rig.company.worker(EMPLOYEE, rig.today()).pay();
        rig.company.edit().change(EMPLOYEE, LocalDate.of(2026, 2, 1), pay.withAmount(BigDecimal.valueOf(1001)));
        rig.run(PAYROLL);
        rig.company.edit().change(EMPLOYEE, LocalDate.of(2026, 2, 15), pay.withAmount(BigDecimal.valueOf(1102)));

        rig.run(PAYROLL);
        assertThat(rig.arrivals).singleElement().asString().containsPattern(",change,2026-02-15,\\w+,1102,1001,");

        String id = rig.id(EMPLOYEE);
        rig.company.edit().delete(EMPLOYEE);
        rig.run(PAYROLL, RunRequest.of(Mode.RECONCILE, Trigger.schedule()));
        assertThat(rig.arrivals).singleElement().asString().contains("\n" + id + ",deleted,");
    }

    @Test
    void anEventSendsItsEmployeeOnce() {
        LocalDate start = rig.today().plusDays(20);
        String id = rig.id(rig.company.edit().hire(start).worker());
        PushedEvent event = new PushedEvent("e1", JobEventMessage.HIRE, Optional.of(start), Map.of("userId", id));
        RunRequest request = RunRequest.after(event, new Trigger("event", "tenant"));

        rig.run(HIRES, request);
        assertThat(rig.arrivals)
                .singleElement()
                .asString()
                .contains("PUT /accounts/" + id, start.minusDays(2).toString());

        rig.run(HIRES);
        assertThat(rig.arrivals).isNotEmpty().noneMatch(arrival -> arrival.contains(id));
    }

    @Test
    void anEventIsReadAsOfALaterDayOnlyAsAnAnnouncement() {
        String jobs = """
                name: jobs
                on: Job Change
                source:
                  connection: demo:successfactors
                  object: EmpJob
                  select: [jobTitle]
                  options: {asOfDate: "{effectiveDate}"}
                map: {kind: change.kind, title: jobTitle}
                onAnnouncement: send
                target: {rest: demo:rest}
                """;
        Fact.Job job = rig.company.worker(EMPLOYEE, rig.today()).job();
        rig.company.edit().change(EMPLOYEE, rig.today(), job.withTitle("Now"));
        rig.company.edit().change(EMPLOYEE, rig.today().plusDays(9), job.withTitle("Later"));

        for (int days : List.of(-30, 9)) {
            PushedEvent event = new PushedEvent(
                    "e", "job change", Optional.of(rig.today().plusDays(days)), Map.of("userId", rig.id(EMPLOYEE)));
            rig.run(jobs, RunRequest.after(event, new Trigger("event", "tenant")));

            assertThat(rig.arrivals)
                    .singleElement()
                    .asString()
                    .endsWith(days < 0 ? "\"upsert\",\"title\":\"Now\"}" : "\"announcement\",\"title\":\"Later\"}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"today", ":windowEndDate", ":effectiveDate"})
    void aParkedRecordIsRetriedAfterItsWindowHasPassed(String day) {
        String windowed = """
                name: windowed
                source:
                  connection: demo:successfactors
                  object: EmpJob
                  select: [userId, jobTitle]
                  where: lastModifiedDateTime >= :windowStart and startDate = %s
                params: {divisor: 0}
                map: {user: userId, share: 1 / params.divisor}
                target: {rest: demo:rest}
                """.formatted(day);
        moveDepartment(EMPLOYEE, rig.today());
        assertThat(rig.run(windowed).parked()).isEqualTo(1);
        rig.clock.advance(Duration.ofDays(1));
        assertThat(rig.run(windowed).parked()).isEqualTo(1);

        rig.run(windowed.replace("divisor: 0", "divisor: 4"));

        assertThat(rig.arrivals).singleElement().asString().contains(rig.id(EMPLOYEE), "0.25");
    }

    @Test
    void aSourceThatIsDownBeforeTheFirstReadStillLeavesAReceiptAndAnAlert() {
        rig.tenant.faults().onAny().always(Fault.unavailable());

        assertThatThrownBy(() -> rig.run(HIRES + "webhook: demo:rest")).hasMessageContaining("503");

        assertThat(rig.store.runs(Long.MAX_VALUE, 5))
                .extracting(Receipt::status)
                .containsExactly(Receipt.Status.FAILED);
        assertThat(rig.arrivals).singleElement().asString().contains("\"status\":\"failed\"");
    }

    @Test
    void anAnnouncementDoesNotCountAsTheRecord() {
        String jobs = """
                name: jobs
                on: Job Change
                source:
                  connection: demo:successfactors
                  object: EmpJob
                  select: [userId, jobTitle]
                  options: {asOfDate: "{effectiveDate}"}
                skipUnchanged: true
                onAnnouncement: {target: {path: coming}}
                target: {rest: demo:rest, path: current}
                """;
        LocalDate later = rig.today().plusDays(9);
        rig.company
                .edit()
                .change(
                        EMPLOYEE,
                        later,
                        rig.company.worker(EMPLOYEE, rig.today()).job().withTitle("Later"));
        PushedEvent event = new PushedEvent("e", "Job Change", Optional.of(later), Map.of("userId", rig.id(EMPLOYEE)));

        rig.run(jobs, RunRequest.after(event, new Trigger("event", "tenant")));
        assertThat(rig.arrivals).singleElement().asString().contains("/coming", "Later");

        rig.clock.advance(Duration.ofDays(10));
        rig.run(jobs);
        assertThat(rig.arrivals)
                .filteredOn(arrival -> arrival.contains("Later"))
                .singleElement()
                .asString()
                .contains("/current");
    }

    @Test
    void aWindowGoesByTheServicesClock() {
        String windowed = """
                name: windowed
                source: {connection: demo:successfactors, object: EmpJob, where: lastModifiedDateTime >= :windowStart}
                target: {rest: demo:rest}
                """;
        rig.clockError = Duration.ofHours(2);
        rig.run(windowed);
        moveDepartment(EMPLOYEE, rig.today());

        rig.run(windowed);

        assertThat(rig.arrivals).singleElement().asString().contains(rig.id(EMPLOYEE));
    }

    @Test
    void namesEveryMistakeAgainstMetadataBeforeAnyDataIsRead() {
        String wrong = FlowRig.example("primary-email")
                .replace("employmentNav/startDate >=", "employmentNav/startDat >=")
                .replace("waitUntil: emailNav.exists(e, e.emailType", "waitUntil: emailNav.exists(e, e.isPrimary")
                .replace("  emailAddress: row", "  emailAdress: row");

        assertThatThrownBy(() -> rig.run(wrong))
                .isInstanceOfSatisfying(
                        InvalidFlowException.class,
                        e -> assertThat(e.errors())
                                .extracting(mistake -> mistake.line() + " " + mistake.key())
                                .containsExactly("14 source.where", "18 waitUntil", "25 map.emailAdress"));
        assertThat(rig.tenant.requests().all())
                .isNotEmpty()
                .allMatch(request -> request.path().matches("(?i).*(\\$metadata|/picklist.*)"));
    }

    @Test
    void aMistakeIsNamedUnderTheClauseOrOptionThatHoldsIt() {
        String wrong = """
                name: wrong
                source:
                  connection: demo:successfactors
                  object: EmpJob
                  select: [userId, departmnt]
                  where: department like 'a_b%c'
                  changes: true
                  options:
                    colour: red
                    overlap: soon
                target: {rest: demo:rest}
                """;

        assertThatThrownBy(() -> rig.run(wrong))
                .isInstanceOfSatisfying(
                        InvalidFlowException.class,
                        e -> assertThat(e.errors()).extracting(FlowError::line).containsExactly(5, 6, 9, 10));
    }

    private void moveDepartment(int worker, LocalDate from) {
        Fact.Job job = rig.company.worker(worker, rig.today()).job();
        Fact.Job other = IntStream.range(0, 20)
                .mapToObj(index -> rig.company.worker(index, rig.today()).job())
                .filter(Objects::nonNull)
                .filter(each -> !each.department().equals(job.department()))
                .findFirst()
                .orElseThrow();
        rig.company.edit().change(worker, from, job.withDepartment(other.department()));
    }

    static Fact named(Company company, int worker, String firstName) {
        return company.worker(worker, company.startDay()).personal().withName(firstName, "Hopper");
    }

    static Fact contact(String name) {
        return new Fact.EmergencyContacts(List.of(new Fact.EmergencyContact(name, "Friend", "+49 30 1234", true)));
    }
}
