package io.hcmconnect.acceptance.employee;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.employee.EmployeeField;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.tenants.company.Company;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Over random histories, both tenants of one company give the records that the company's own truth does. */
class VendorsAgreeTest {
    /** New hires then report to the last worker, who has been a manager for years. */
    private static final int WORKERS = 31;

    private static final String[] EVERY_FIELD =
            Stream.of(EmployeeField.values()).map(EmployeeField::fieldName).toArray(String[]::new);

    /** Filters that the services evaluate in part, as the values that each field may have. */
    private static final List<Map<String, List<String>>> FILTERS = List.of(
            Map.of("status", List.of("active")),
            Map.of("status", List.of("preHire", "onLeave")),
            Map.of("jobTitle", List.of("Glazier")),
            Map.of("country", List.of("JP", "US"), "status", List.of("active", "preHire")),
            Map.of("departmentId", List.of("D1", "D2"), "status", List.of("active")),
            Map.of("department", List.of("Renamed & Co")),
            Map.of("managerId", List.of("000008", "000011")),
            Map.of("payGroup", List.of("PG0", "USD-M")),
            Map.of("workerType", List.of("contingent")));

    /** {@code -Demployee.seeds=200} runs more, and {@code -Demployee.firstSeed=500} others. */
    static LongStream seeds() {
        long first = Long.getLong("employee.firstSeed", 1);
        return LongStream.range(first, first + Long.getLong("employee.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void recordsAreTheSameAndTrue(long seed) {
        try (TwoTenants tenants = new TwoTenants(WORKERS, seed)) {
            Company company = tenants.company;
            List<LocalDate> eventDays = new RandomCareers(company, seed).enter();
            tenants.clock.advance(Duration.ofMinutes(10));
            Random random = new Random(seed);
            LocalDate eventDay = eventDays.get(random.nextInt(eventDays.size()));
            LocalDate today = company.startDay();
            for (LocalDate day : List.of(
                    today,
                    eventDay.minusDays(1),
                    eventDay,
                    eventDay.plusDays(1),
                    today.plusDays(random.nextInt(500) - 400))) {
                boolean preHires = random.nextInt(4) > 0;
                Map<String, Map<String, String>> truth = new TrueEmployees(company, day, preHires).all();
                Map<String, List<String>> filter = FILTERS.get(random.nextInt(FILTERS.size()));
                for (HcmClient client : tenants.clients) {
                    String where = "%s on %s".formatted(client.getClass().getSimpleName(), day);
                    assertRecords(
                            where,
                            employees(client, day, today)
                                    .option("preHires", preHires)
                                    .select(EVERY_FIELD),
                            truth);
                    assertMatches(where, employees(client, day, today).option("preHires", preHires), filter, truth);
                }
            }
        }
    }

    private static QueryBuilder employees(HcmClient client, LocalDate day, LocalDate today) {
        QueryBuilder query = client.query("Employee").onNotice(notice -> {});
        return day.equals(today) ? query : query.option("asOfDate", day);
    }

    private static void assertRecords(String where, QueryBuilder query, Map<String, Map<String, String>> truth) {
        List<JsonNode> records = query.list().stream()
                .map(document -> JsonTrees.read(document.json()))
                .toList();
        assertThat(records)
                .as(where)
                .map(record -> record.get("employeeId").asText())
                .containsExactlyInAnyOrderElementsOf(truth.keySet());
        List<String> differences = new ArrayList<>();
        for (JsonNode record : records) {
            String id = record.get("employeeId").asText();
            truth.getOrDefault(id, Map.of()).forEach((field, value) -> {
                if (!JsonTrees.text(record.get(field)).equals(value)) {
                    differences.add("%s of %s is %s, not %s".formatted(field, id, record.get(field), value));
                }
            });
        }
        assertThat(differences).as(where).isEmpty();
    }

    private static void assertMatches(
            String where,
            QueryBuilder query,
            Map<String, List<String>> allowed,
            Map<String, Map<String, String>> truth) {
        Filter filter = Filter.allOf(allowed.entrySet().stream()
                .map(field -> Filter.field(field.getKey()).in(field.getValue()))
                .toList());
        List<String> expected = truth.values().stream()
                .filter(record -> allowed.entrySet().stream()
                        .allMatch(field -> field.getValue().contains(record.get(field.getKey()))))
                .map(record -> record.get("employeeId"))
                .toList();
        assertThat(query.select("employeeId").where(filter).list())
                .as("%s where %s", where, filter)
                .map(document -> document.key().orElseThrow())
                .containsExactlyInAnyOrderElementsOf(expected);
    }
}
