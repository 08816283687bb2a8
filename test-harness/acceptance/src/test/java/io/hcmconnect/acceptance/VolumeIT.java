package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large reads through {@code hcm} in a heap of 128 MB. The tenant runs in the test's own process. */
@Tag("slow")
class VolumeIT {
    private static final int WORKERS = 200_000;
    private static final int PARENTS = 100_000;

    @TempDir
    Path folder;

    private static Set<String> workerIds(Company company) {
        return company.histories(company.now())
                .map(history -> history.identity().workerId())
                .collect(Collectors.toSet());
    }

    private void query(Tenant tenant, Consumer<JsonNode> records, String... arguments) throws Exception {
        Object[] command = Stream.concat(
                        Stream.of("query", Built.connection(folder, tenant, Map.of())), Stream.of(arguments))
                .toArray();
        Path err = folder.resolve("err");
        Process process = Built.hcm(List.of("-Xmx128m"), command)
                .redirectError(err.toFile())
                .start();
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
            out.lines().forEach(line -> records.accept(JsonTrees.read(Json.of(line))));
            new Run(process.waitFor(), "", Files.readString(err)).exits(0);
        } finally {
            process.destroyForcibly();
        }
        System.out.print(String.join(" ", arguments) + ": " + Files.readString(err));
    }

    @Test
    void workday() throws Exception {
        Company company = Company.of(WORKERS);
        List<String> wids = new ArrayList<>();
        try (Tenant tenant = WorkdayTenant.start(company, ServerOptions.DEFAULT.withoutGzip())) {
            // A day by which everyone has started.
            String day = company.startDay().plusDays(60).toString();
            query(
                    tenant,
                    worker -> wids.add(worker.at("/Worker_Reference/WID").asText()),
                    "Get_Workers",
                    "--option",
                    "As_Of_Effective_Date=" + day);
        }
        assertThat(wids.size()).isEqualTo(WORKERS).isEqualTo(new HashSet<>(wids).size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"PerEmail", "sfapi:PerEmail"})
    void successFactors(String object) throws Exception {
        Company company = Company.of(WORKERS);
        List<String> keys = new ArrayList<>();
        try (Tenant tenant = SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip())) {
            query(tenant, email -> keys.add(email.toString()), object);
        }
        assertThat(keys.size()).isGreaterThanOrEqualTo(WORKERS).isEqualTo(new HashSet<>(keys).size());
    }

    @Test
    void parentsJoinedToTwoChildren() throws Exception {
        Company company = Company.of(PARENTS + PARENTS / 40);
        Set<String> missing = workerIds(company);
        int parents = missing.size();
        assertThat(parents).isGreaterThanOrEqualTo(PARENTS);
        try (Tenant tenant = SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip())) {
            AtomicInteger childRequests = new AtomicInteger();
            tenant.faults()
                    .on(request -> request.path().matches(".*/(PerEmail|PerPhone)"))
                    .always(Fault.before(childRequests::incrementAndGet));
            query(
                    tenant,
                    person -> {
                        String id = person.get("personIdExternal").asText();
                        assertThat(missing.remove(id)).as(id).isTrue();
                        List<Identity> records = company.byWorkerId(id);
                        Worker worker =
                                company.worker(records.get(records.size() - 1).index(), company.startDay());
                        assertThat(person.get("emails").findValuesAsText("emailAddress"))
                                .containsExactlyInAnyOrderElementsOf(worker.emails().all().stream()
                                        .map(Fact.Email::address)
                                        .toList());
                        assertThat(person.get("phones"))
                                .hasSameSizeAs(worker.phones().all());
                    },
                    "PerPerson",
                    "--join",
                    "PerEmail on personIdExternal=personIdExternal as emails",
                    "--join",
                    "PerPhone on personIdExternal=personIdExternal as phones");
            System.out.println("Child requests: " + childRequests);
            assertThat(missing).isEmpty();
            assertThat(childRequests.get()).isBetween(2 * parents / 1_000, 2 * parents / 100);
        }
    }
}
