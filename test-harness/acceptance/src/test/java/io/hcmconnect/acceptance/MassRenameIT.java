package io.hcmconnect.acceptance;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A department and its manager are renamed, and all of its people come in one run of {@code hcm}, in a heap of 64 MB. */
@Tag("slow")
class MassRenameIT {
    private static final int PEOPLE = Integer.getInteger("employee.renamed", 50_000);
    private static final Organisation.Department DEPARTMENT = Organisation.DEPARTMENTS.get(0);

    @TempDir
    Path folder;

    private final MovableClock clock = MovableClock.at(Instant.now()
            .truncatedTo(ChronoUnit.SECONDS)
            .minus(Duration.ofHours(2))
            .toString());
    private final Company company = Company.of(PEOPLE * 5 / 4, 1, clock);
    private final LocalDate today = company.startDay();
    private final List<String> period = List.of("--period", today.minusDays(3) + ".." + today.plusDays(1));

    @Test
    void workdayByDay() throws Exception {
        rename(WorkdayTenant.start(company, ServerOptions.DEFAULT.withoutGzip()), List.of());
    }

    @Test
    void workdayByPeriod() throws Exception {
        rename(WorkdayTenant.start(company, ServerOptions.DEFAULT.withoutGzip()), period);
    }

    @Test
    void successFactorsByDay() throws Exception {
        rename(SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip()), List.of());
    }

    @Test
    void successFactorsByPeriod() throws Exception {
        rename(SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip()), period);
    }

    private void rename(Tenant tenant, List<String> options) throws Exception {
        try (tenant) {
            Set<String> waiting = gatherInOneDepartment();
            assertThat(waiting.size()).isEqualTo(PEOPLE);
            clock.advance(Duration.ofHours(1));
            List<Object> command = new ArrayList<>(List.of(
                    "changes",
                    Built.connection(folder, tenant, Map.of()),
                    "Employee",
                    "--select=department,managerName",
                    "--state=" + folder.resolve("state.db"),
                    "--since=" + company.now()));
            command.addAll(options);
            clock.advance(Duration.ofMinutes(1));
            company.edit().rename(DEPARTMENT, today.minusDays(2), "Renamed");
            company.edit()
                    .change(
                            0,
                            today.minusDays(2),
                            company.worker(0, today).personal().withName("Mia", "Roth"));
            clock.advance(Duration.ofMinutes(1));

            Path err = folder.resolve("err");
            Process process = Built.hcm(List.of("-Xmx64m"), command.toArray())
                    .redirectError(err.toFile())
                    .start();
            try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
                out.lines().map(line -> JsonTrees.read(Json.of(line))).forEach(change -> {
                    JsonNode record = change.path("record");
                    if (record.path("department").asText().equals("Renamed")
                            && record.path("managerName").asText().equals("Mia Roth")) {
                        waiting.remove(change.path("key").asText());
                    }
                });
                new Run(process.waitFor(), "", Files.readString(err)).exits(0);
            } finally {
                process.destroyForcibly();
            }
            System.out.print(Files.readString(err));
            assertThat(waiting.stream().limit(10))
                    .as("not sent with the new names")
                    .isEmpty();
        }
    }

    /** @return the employee IDs of its people, who all report to the first worker */
    private Set<String> gatherInOneDepartment() {
        Set<String> ids = new HashSet<>();
        LocalDate day = today.minusDays(5);
        for (int index = 1; ids.size() < PEOPLE; index++) {
            Worker worker = company.worker(index, day);
            if (worker.employment().active()) {
                Fact.Job job = requireNonNull(worker.job());
                company.edit().change(index, day, job.withDepartment(DEPARTMENT).withManager(0));
                ids.add(worker.identity().workerId());
            }
        }
        return ids;
    }
}
