package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Large reads through {@code hcm} in a heap of 128 MB. The tenant runs in the test's own process. */
@Tag("slow")
class VolumeIT {
    private static final int WORKERS = 200_000;
    private static final int PARENTS = 100_000;

    /** Of an OData request's 8,000 characters, 920 are kept for paging by a key of two fields. */
    private static final int LONGEST_ADDRESS = 7080;

    private static final int PAGE = 1000;
    private static final int BATCHES_AT_ONCE = 4;

    @TempDir
    Path folder;

    private static Set<String> workerIds(Company company) {
        return company.histories(company.now())
                .map(history -> history.identity().workerId())
                .collect(Collectors.toSet());
    }

    private void query(Tenant tenant, Consumer<JsonNode> records, String... arguments) throws Exception {
        query(Built.connection(folder, tenant, Map.of()), records, arguments);
    }

    private void query(Path connection, Consumer<JsonNode> records, String... arguments) throws Exception {
        Object[] command = Stream.concat(Stream.of("query", connection), Stream.of(arguments))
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

    @Test
    void aMillionEmployeesFromWorkday() throws Exception {
        try (Tenant schemas = WorkdayTenant.start(Company.of(Company.MIN_WORKERS));
                MillionWorkers workers = new MillionWorkers(schemas.url())) {
            readAMillion(Built.connection(folder, schemas, Map.of("url", workers.url())));
        }
    }

    @Test
    void aMillionEmployeesFromSuccessFactors() throws Exception {
        try (SuccessFactorsTenant schemas = SuccessFactorsTenant.start(Company.of(Company.MIN_WORKERS));
                MillionPeople people = new MillionPeople(schemas.url())) {
            Map<String, String> settings = new HashMap<>(schemas.passwordSettings());
            settings.put("url", people.url());
            readAMillion(Files.writeString(folder.resolve("connection.yaml"), Tenant.yaml(settings)));
        }
    }

    private void readAMillion(Path connection) throws Exception {
        BitSet ids = new BitSet();
        Map<String, Integer> kinds = new HashMap<>();
        query(
                connection,
                employee -> {
                    ids.set(employee.get("employeeId").asInt());
                    kinds.merge(
                            employee.get("status").asText() + " "
                                    + employee.get("workerType").asText(),
                            1,
                            Integer::sum);
                },
                "Employee",
                "--select",
                "employeeId,workerType,status,jobTitle,hireDate");

        assertThat(ids.cardinality()).isEqualTo(MillionWorkers.PEOPLE);
        assertThat(kinds)
                .isEqualTo(Map.of(
                        "active employee",
                        MillionWorkers.PEOPLE - MillionWorkers.CONTRACTORS,
                        "active contingent",
                        MillionWorkers.CONTRACTORS));
    }

    @ParameterizedTest
    @CsvSource({"PerEmail, personIdExternal, emailAddress", "sfapi:PerEmail, person_id_external, email_address"})
    void successFactors(String object, String idField, String addressField) throws Exception {
        Company company = Company.of(WORKERS);
        List<String> expected = workerIds(company).stream()
                .flatMap(id -> addresses(worker(company, id)).stream().map(address -> id + " " + address))
                .sorted()
                .toList();
        List<String> read = new ArrayList<>();
        try (Tenant tenant = SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip())) {
            query(
                    tenant,
                    email -> read.add(email.get(idField).asText() + " "
                            + email.get(addressField).asText()),
                    object);
        }
        read.sort(null);
        assertThat(read.size()).isGreaterThanOrEqualTo(WORKERS).isEqualTo(expected.size());
        assertThat(read.equals(expected))
                .as("each address of the company comes once")
                .isTrue();
    }

    /** This entity is paged by key, where PerEmail follows a cursor. */
    @Test
    void sfapiByKey() throws Exception {
        Company company = Company.of(WORKERS);
        List<String> ids = new ArrayList<>();
        try (Tenant tenant = SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip())) {
            query(tenant, user -> ids.add(user.get("id").asText()), "sfapi:User");
        }
        assertThat(ids.size()).isEqualTo(WORKERS).isEqualTo(new HashSet<>(ids).size());
    }

    @Test
    void parentsJoinedToTwoChildren() throws Exception {
        Company company = Company.of(PARENTS + PARENTS / 40);
        List<String> parents = new ArrayList<>();
        try (Tenant tenant = SuccessFactorsTenant.start(company, ServerOptions.DEFAULT.withoutGzip())) {
            query(
                    tenant,
                    person -> {
                        String id = person.get("personIdExternal").asText();
                        parents.add(id);
                        Worker worker = worker(company, id);
                        assertThat(person.get("emails").findValuesAsText("emailAddress"))
                                .containsExactlyInAnyOrderElementsOf(addresses(worker));
                        assertThat(person.get("phones"))
                                .hasSameSizeAs(worker.phones().all());
                    },
                    "PerPerson",
                    "--join",
                    "PerEmail on personIdExternal=personIdExternal as emails",
                    "--join",
                    "PerPhone on personIdExternal=personIdExternal as phones");

            assertThat(parents.size())
                    .isGreaterThanOrEqualTo(PARENTS)
                    .isEqualTo(workerIds(company).size());
            assertThat(workerIds(company).equals(new HashSet<>(parents))).isTrue();
            assertFewestRequests(
                    tenant,
                    "PerEmail",
                    parents,
                    id -> addresses(worker(company, id)).size());
            assertFewestRequests(
                    tenant,
                    "PerPhone",
                    parents,
                    id -> worker(company, id).phones().all().size());
        }
    }

    /**
     * Works out what the documented limits force: each address takes as many IDs as fit, and needs a request for each
     * page of their children. Beyond those, only the first batches may ask plainly before they take a snapshot.
     */
    private static void assertFewestRequests(
            Tenant tenant, String child, List<String> parents, ToIntFunction<String> children) {
        int empty = "%s/odata/v2/%s?$format=json&$filter=personIdExternal%%20in%%20"
                .formatted(tenant.url(), child)
                .length();
        int forced = 0;
        int all = 0;
        for (int next = 0; next < parents.size(); ) {
            int rows = 0;
            // Each ID has two quotes, and all but the first a comma.
            for (int length = empty - 1; next < parents.size(); next++) {
                length += parents.get(next).length() + 3;
                if (length > LONGEST_ADDRESS) {
                    break;
                }
                rows += children.applyAsInt(parents.get(next));
            }
            forced += Math.max(1, (rows + PAGE - 1) / PAGE);
            all += rows;
        }
        List<Request> sent = tenant.requests().all().stream()
                .filter(request -> request.path().endsWith("/" + child))
                .toList();
        long plain = sent.stream()
                .filter(request -> !request.contains("paging=snapshot"))
                .count();
        System.out.printf("%s: %d rows, %d requests, %d forced, %d plain%n", child, all, sent.size(), forced, plain);
        assertThat(sent.size()).isBetween(forced, forced + BATCHES_AT_ONCE);
    }

    private static Worker worker(Company company, String workerId) {
        List<Identity> records = company.byWorkerId(workerId);
        return company.worker(records.get(records.size() - 1).index(), company.startDay());
    }

    private static List<String> addresses(Worker worker) {
        return worker.emails().all().stream().map(Fact.Email::address).toList();
    }
}
