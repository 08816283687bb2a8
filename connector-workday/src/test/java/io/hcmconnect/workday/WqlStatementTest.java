package io.hcmconnect.workday;

import static io.hcmconnect.workday.Tenants.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.tenants.server.CannedServer;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** WQL on a data source that demands a filter and parameters. */
class WqlStatementTest {
    private static final Predicate<Request> ROWS = request -> request.path().endsWith("/data");
    private static final String PARAMETERS = "year = 2026 and company/id in ('a', 'b')";

    private final CannedServer server = CannedServer.start()
            .on("/token", json("{'access_token': 't'}"))
            .on("alias=pay", json("{'total': 1, 'data': [{'id': '7', 'alias': 'pay'}]}"))
            .on("dataSources/7", json("""
                    {'filterIsRequired': true, 'supportsEntryDate': true, 'requiredParameters': [
                      {'alias': 'year', 'type': 'Numeric'}, {'alias': 'company', 'type': 'Multi-instance'}],
                      'optionalParameters': [{'alias': 'hours', 'type': 'Numeric'}]}"""))
            .on("/dataSourceFilters", json("{'total': 1, 'data': [{'alias': 'byYear'}]}"))
            .on(
                    request -> "1".equals(request.query().get("limit")),
                    request -> json("{}").sentAt(Instant.parse(Tenants.NOW)))
            .on("/fields", json("""
                    {'total': 3, 'data': [{'alias': 'note', 'type': 'Text'}, {'alias': 'hours', 'type': 'Numeric'},
                      {'alias': 'paid', 'type': 'DateTimeZone'}]}"""))
            .on(ROWS, request -> json("{'total': 0, 'data': []}"));
    private final WorkdayClient workday = Tenants.client(Map.of(
            "url", server.url().toString(),
            "tenant", "acme",
            "version", "v44.0",
            "auth.type", "refresh-token",
            "auth.clientId", "id",
            "auth.clientSecret", "secret",
            "auth.refreshToken", "token"));
    private final QueryBuilder bare = workday.query("wql:pay").select("note");
    private final QueryBuilder pay = bare.option("dataSourceFilter", "byYear").where(PARAMETERS);

    @AfterEach
    void close() {
        workday.close();
        server.close();
    }

    private Stream<Request> sent() {
        return server.requests().all().stream().filter(ROWS);
    }

    private static Reply json(String text) {
        return Reply.of(200, "application/json", text.replace('\'', '"'));
    }

    @Test
    void parametersStandInTheFromClauseAndValuesInTheirOwnForms() {
        pay.where("hours in (1, 2.5) and paid >= '2026-03-01T10:00:00Z'")
                .option("entryMoment", "2026-03-02T00:00:00Z")
                .list();

        assertThat(sent())
                .map(request -> request.query().get("query"))
                .containsExactly(
                        "SELECT note FROM pay (dataSourceFilter = byYear, entryMoment = '2026-03-02 00:00:00Z',"
                                + " year = 2026, company = ('a', 'b'))"
                                + " WHERE (hours = 1 OR hours = 2.5) AND paid >= '2026-03-01 10:00:00Z'");
    }

    @Test
    void aPromptDoesNotHideTheColumnOfItsName() {
        pay.where("prompt.hours = 1 and hours > 2").list();

        assertThat(sent().map(request -> request.query().get("query")))
                .singleElement()
                .asString()
                .contains("entryMoment = '2026-03-02 02:00:01Z'")
                .endsWith("hours = 1) WHERE hours > 2");
    }

    @Test
    void aServerErrorKeepsWorkdaysWords() {
        server.on(ROWS, request -> Reply.of(500, Reply.JSON, "{\"error\": \"no access to these fields\"}"));

        assertThat(failure(Kind.UNAVAILABLE, pay::list)).hasMessageContaining("no access to these fields");
    }

    @Test
    void onlyALongStatementIsPosted() {
        pay.list();
        pay.where(Filter.field("note").eq("x".repeat(2000))).list();

        assertThat(sent()).map(Request::method).containsExactly("GET", "POST");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            year = 2026                                       | required field 'company'
            year = 2026 and company/id = 'a'                  | needs the option 'dataSourceFilter'
            year = 2026 and year = 2025 and company/id = 'a'  | 'year' can be given only once
            (year = 2026 or note = 'x') and company/id = 'a'  | cannot stand in an 'or'
            """)
    void refusesMissingOrAmbiguousParameters(String filter, String words) {
        assertThat(failure(Kind.INVALID, bare.where(filter)::list)).hasMessageContaining(words);
        assertThat(sent()).isEmpty();
    }

    @Test
    void aResultThatReachesAMillionRowsIsRefusedUnlessLimited() {
        server.on(
                ROWS,
                request -> json("{'total': %d, 'data': [{'note': 'a'}]}"
                        .formatted(request.query().get("query").endsWith("LIMIT 1") ? 1 : 1_000_000)));

        assertThat(failure(Kind.LIMIT, pay::list)).hasMessageContaining("1,000,000");
        assertThat(pay.limit(1).list()).hasSize(1);
    }

    @Test
    void aSlowConsumerDoesNotLetTheResultExpire() throws InterruptedException {
        CountDownLatch lastPage = new CountDownLatch(1);
        server.on(ROWS, request -> json("{'total': 20, 'data': [{'note': '%s'}]}".formatted("x".repeat(400_000))));
        server.faults().on("offset=19").once(Fault.before(lastPage::countDown));

        try (Stream<Document> rows = pay.pageSize(1).stream()) {
            rows.iterator().next();
            assertThat(lastPage.await(30, TimeUnit.SECONDS)).isTrue();
        }
    }
}
