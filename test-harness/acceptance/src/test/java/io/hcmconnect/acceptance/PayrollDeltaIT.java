package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.state.Trigger;
import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.successfactors.sfapi.compound.LogItems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What payroll gets from CompoundEmployee when the feed reconciles, and when the service withholds a field. */
class PayrollDeltaIT extends OnAFlowRig {
    private static final String PAYROLL = FlowRig.example("payroll-segments");
    private static final int ANNA = 14;
    private static final int BORIS = 15;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--option=resultOptions=renderPreviousTags",
                "--option=resultOptions=changedSegmentsOnly,changedFieldsOnly",
                "--period=2026-03-01..2026-03-31"
            })
    void theCommandReconcilesOnlyWhatNoDeltaShowed(String option) throws IOException {
        Path connection = Files.write(
                folder.resolve("tenant.yaml"),
                rig.tenant.passwordSettings().entrySet().stream()
                        .map(setting -> setting.getKey() + ": \"" + setting.getValue() + "\"")
                        .toList());
        changes(connection, option);
        move(rig.company.edit(), ANNA, rig.today());
        move(rig.company.edit(), BORIS, rig.today());
        assertThat(changes(connection, option)).containsExactly("delta " + rig.id(ANNA), "delta " + rig.id(BORIS));

        assertThat(changes(connection, option, "--reconcile")).isEmpty();

        move(
                rig.company.edit().committingAfter(Duration.ofHours(1)),
                ANNA,
                rig.today().minusDays(9));
        assertThat(changes(connection, option)).isEmpty();
        rig.clock.advance(Duration.ofHours(2));
        assertThat(changes(connection, option)).isEmpty();
        move(rig.company.edit(), ANNA, rig.today().plusDays(1));
        assertThat(changes(connection, option, "--reconcile"))
                .containsExactly("delta " + rig.id(ANNA), "upsert " + rig.id(ANNA));
        assertThat(changes(connection, option, "--reconcile")).isEmpty();
    }

    @Test
    void theWeeklyReconciliationSendsNothingUnlessAnEditWasHidden() {
        rig.run(PAYROLL);
        move(rig.company.edit(), ANNA, LocalDate.of(2026, 3, 20));
        move(rig.company.edit(), BORIS, LocalDate.of(2026, 4, 15));
        rig.run(PAYROLL);
        assertThat(rig.arrivals).singleElement().asString().contains(rig.id(ANNA) + ",CHANGE,2026-03-20");

        reconcile();
        assertThat(rig.arrivals).isEmpty();

        rig.clock.set(Instant.parse("2026-04-02T12:00:00Z"));
        rig.run(PAYROLL);
        assertThat(String.join("", rig.arrivals))
                .contains(rig.id(BORIS) + ",CHANGE,2026-04-15")
                .doesNotContain(rig.id(BORIS) + ",REPLACE", rig.id(ANNA));
        reconcile();
        assertThat(rig.arrivals).isEmpty();

        move(rig.company.edit().committingAfter(Duration.ofHours(1)), ANNA, LocalDate.of(2026, 4, 1));
        rig.run(PAYROLL);
        rig.clock.advance(Duration.ofHours(2));
        rig.run(PAYROLL);
        assertThat(rig.arrivals).isEmpty();
        reconcile();
        assertThat(rig.arrivals)
                .singleElement()
                .asString()
                .contains(rig.id(ANNA) + ",REPLACE,2026-04-01")
                .doesNotContain(rig.id(BORIS));
    }

    @Test
    void aPurgedEmployeeIsDeletedUnderTheEmployeeId() {
        rig.run(PAYROLL);
        String id = rig.id(ANNA);
        rig.company.edit().delete(ANNA);

        reconcile();

        assertThat(rig.arrivals).singleElement().asString().contains("\n" + id + ",DELETE");
    }

    @Test
    void aWithheldDepartmentNeverGoesAsABlank() {
        String parking = PAYROLL.replace("onError: fail", "onError: park");
        rig.run(PAYROLL);
        String department = move(rig.company.edit(), ANNA, rig.today());
        move(rig.company.edit(), BORIS, rig.today());
        rig.tenant.sfapi().logItems().omitField(rig.id(ANNA), "job_information", "department", LogItems.ALWAYS);
        rig.tenant.sfapi().logItems().omitField(rig.id(BORIS), "job_information", "job_title", LogItems.ALWAYS);

        assertThatThrownBy(() -> rig.run(PAYROLL)).hasMessageContainingAll(rig.id(ANNA), "withheld department");
        assertThat(rig.arrivals).isEmpty();

        assertThat(rig.run(parking).parked()).isOne();
        assertThat(rig.arrivals)
                .singleElement()
                .asString()
                .contains(rig.id(BORIS))
                .doesNotContain(rig.id(ANNA));
        assertThat(rig.store.why("payroll-segments", rig.id(ANNA)).get(0).reason())
                .isEqualTo(
                        "map.department: the source has withheld department, so its value is unknown. Check the account's permission to read it.");

        rig.tenant.sfapi().logItems().clear();
        assertThat(rig.run(parking).parked()).isZero();
        assertThat(rig.arrivals)
                .singleElement()
                .asString()
                .contains(rig.id(ANNA) + ",REPLACE," + rig.today() + "," + department);
    }

    @Test
    void aWithheldFieldOfACopiedSegmentIsHeldForManyAndNeverCleared() {
        String copying = """
                name: copying
                source: {connection: "demo:successfactors", object: CompoundEmployee, select: [person]}
                rows: person
                target: {rest: "demo:rest", method: PATCH, path: "people/{person.person_id_external}"}
                """;
        rig.run(copying);
        for (int worker = 0; worker < rig.company.size(); worker++) {
            rig.tenant.sfapi().logItems().omitField(rig.id(worker), "person", "date_of_birth", LogItems.ALWAYS);
        }

        assertThatThrownBy(() -> rig.run(copying))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("date_of_birth");
        assertThat(rig.arrivals).isEmpty();

        rig.run(copying + "brake: {emptied: 'off'}");
        assertThat(rig.arrivals)
                .hasSizeGreaterThan(10)
                .allMatch(request -> request.contains("\"unknown\":[\"date_of_birth\"]"))
                .noneMatch(request -> request.contains("\"date_of_birth\":"));
    }

    private void reconcile() {
        rig.run(PAYROLL, RunRequest.of(Mode.RECONCILE, Trigger.schedule()));
    }

    private List<String> changes(Path connection, String... options) {
        rig.clock.advance(Duration.ofMinutes(1));
        Stream<Object> command =
                Stream.of("changes", connection, "CompoundEmployee", "--state", folder.resolve("changes.db"));
        Run run = Run.hcm(Stream.concat(command, Stream.of(options)).toArray()).exits(0);
        rig.clock.advance(Duration.ofMinutes(1));
        return run.records().stream()
                .map(line -> line.path("change").asText() + " "
                        + line.path("employeeId").asText())
                .toList();
    }

    /** Gives the code of the new department. */
    private String move(Editor editor, int worker, LocalDate from) {
        Fact.Job job = Objects.requireNonNull(rig.company.worker(worker, from).job());
        List<Organisation.Department> all = Organisation.DEPARTMENTS;
        Organisation.Department next = all.get((all.indexOf(job.department()) + 1) % all.size());
        editor.change(worker, from, job.withDepartment(next));
        return next.code();
    }
}
