package io.hcmconnect.scim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.contract.ConnectorTester;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Faults;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Adds what only a service that misbehaves can show. */
class UsersTest extends UsersOnAnyService {
    private static final String ADA = "{'externalId':'1','userName':['ada','ada2'],'title':'Cook'}";

    @AutoClose
    private final SmallService service = new SmallService();

    @Override
    String url() {
        return service.url();
    }

    @Override
    String token() {
        return SmallService.TOKEN;
    }

    @Test
    void onlyWhatDiffersIsPatchedAndAPasswordIsSetOnce() {
        apply("{'externalId':'1','userName':'ada','title':'Cook','locale':'nb','password':'first'}");
        apply("{'externalId':'1','userName':'ada','title':'Cook','locale':'nb','password':'second'}");
        apply("{'externalId':'1','userName':'ada','title':'Chef','locale':'nb','password':'third'}");

        assertThat(writes()).hasSize(2);
        assertThat(writes().get(0).text()).contains("first");
        assertThat(writes().get(1).text()).endsWith("[{\"op\":\"replace\",\"path\":\"title\",\"value\":\"Chef\"}]}");
    }

    @Test
    void aLostReplyIsSettledByALookup() throws Exception {
        service.server.faults().on(request -> !request.method().equals("GET")).always(Fault.lostReply());
        apply(ADA);
        apply("{'externalId':'1','title':'Chef'}");

        assertThat(writes()).map(Request::method).containsExactly("POST", "PATCH");
        assertThat(raw()).map(user -> user.path("title").asText()).containsExactly("Chef");
    }

    @Test
    void aRequestThatDoesNotShowStaysInDoubtAndIsNotRepeated() {
        on("POST").once(Fault.unavailable());
        List<Outcome> outcomes = new ArrayList<>();

        assertThatThrownBy(() -> tester.connection()
                        .writes()
                        .orElseThrow()
                        .write(UPSERT, rows(ADA).iterator())
                        .forEachRemaining(outcomes::add))
                .hasMessageContaining("503");
        assertThat(outcomes).extracting(Outcome::status).containsExactly(Status.UNKNOWN);
        assertThat(writes()).hasSize(1);
    }

    @Test
    void aConflictWithTheEmployeesOwnUserLeadsToThatUser() throws Exception {
        seed("'externalId':'1','userName':'ada'");
        service.server.faults().on("filter=").first(2, Fault.answer(Reply.of(200, Reply.JSON, "{\"totalResults\":0}")));
        apply(ADA);

        assertThat(raw())
                .map(user -> user.path("userName").asText() + user.path("title").asText())
                .containsExactly("adaCook");
    }

    @Test
    void aSearchThatMissesTheUserMakesNoSecondOne() throws Exception {
        apply(ADA);
        service.server.faults().on("externalId eq").always(Fault.answer(SmallService.error(404, "None.")));

        assertThat(tester.write(UPSERT, rows(ADA)).get(0).message()).contains("does not find it");
        assertThat(raw()).hasSize(1);
    }

    @Test
    void aConflictOverAnEmailAddressSaysSo() {
        on("POST").always(Fault.answer(SmallService.error(409, "The email is in use.")));

        assertThat(tester.write(UPSERT, rows(ADA)).get(0).message()).isEqualTo("HTTP 409 The email is in use.");
    }

    @Test
    void throttlingIsWaitedOut() throws Exception {
        on("POST").first(2, Fault.throttled(Duration.ZERO));
        apply(ADA);

        assertThat(writes()).hasSize(3);
        assertThat(raw()).hasSize(1);
    }

    @Test
    void usersGoSideBySide() throws Exception {
        CyclicBarrier together = new CyclicBarrier(4);
        on("POST").always(Fault.before(() -> await(together)));

        apply(numbered(8, "{'externalId':'%1$d','userName':'u%1$d'}"));

        assertThat(raw()).hasSize(8);
    }

    @Test
    void sortedRowsGoOneAfterAnother() throws Exception {
        tester.write(UPSERT.withInOrder(true), rows(numbered(40, "{'externalId':'%1$d','userName':'u%1$d'}")));

        assertThat(raw()).map(user -> user.path("externalId").asText()).containsExactly(numbered(40, "%d"));
    }

    @Test
    void aManagerGoesBeforeTheirReportsAndNamesakesChooseInTheirOrder() throws Exception {
        apply(IntStream.range(0, 30)
                .mapToObj(n -> "{'externalId':'%1$d','userName':['lee%2$d','u%1$d'],'manager':'%3$s'}"
                        .formatted(n, n / 2, n == 0 ? "" : n / 3))
                .toArray(String[]::new));

        assertThat(writes()).map(Request::method).hasSize(30).containsOnly("POST");
        for (int n = 1; n < 30; n++) {
            assertThat(user("" + n).path("userName").asText()).isEqualTo(n % 2 == 0 ? "lee" + n / 2 : "u" + n);
            assertThat(user("" + n).path("manager").asText()).isEqualTo("" + n / 3);
        }
    }

    @Test
    void aNameThatAnotherRowGivesUpCanBeTaken() {
        apply("{'externalId':'1','userName':'ada'}");

        apply("{'externalId':'2','userName':'ada'}", "{'externalId':'1','userName':'ada.lee'}");

        assertThat(user("2").path("userName").asText()).isEqualTo("ada");
    }

    @Test
    void aFailureStartsNoMoreRowsAndLosesNoOutcome() throws Exception {
        service.server.faults().on(request -> request.text().contains("\"u0\"")).always(Fault.unavailable());
        List<Outcome> outcomes = new ArrayList<>();
        String[] reports = numbered(20, "{'externalId':'%1$d','userName':'u%1$d','manager':'0'}");

        assertThatThrownBy(() -> tester.connection()
                        .writes()
                        .orElseThrow()
                        .write(UPSERT, rows(reports).iterator())
                        .forEachRemaining(outcomes::add))
                .hasMessageContaining("503");

        assertThat(outcomes).hasSize(20).first().extracting(Outcome::status).isEqualTo(Status.UNKNOWN);
        assertThat(outcomes.subList(1, 20)).extracting(Outcome::status).containsOnly(Status.NOT_APPLIED);
        assertThat(raw()).isEmpty();
    }

    private static String[] numbered(int count, String row) {
        return IntStream.range(0, count).mapToObj(row::formatted).toArray(String[]::new);
    }

    private static void await(CyclicBarrier others) {
        try {
            others.await(1, TimeUnit.MINUTES);
        } catch (InterruptedException | BrokenBarrierException | TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void withoutPatchTheWholeUserIsPut() throws Exception {
        service.takesPatch = false;
        seed("'externalId':'1','userName':'ada','roles':[{'value':'admin'}]");
        apply(ADA);

        assertThat(raw().get(0).at("/roles/0/value").asText()).isEqualTo("admin");
        assertThat(user("1").path("title").asText()).isEqualTo("Cook");
    }

    @Test
    void aServiceThatIgnoresFiltersOrDropsWhatMattersStopsTheWrite() {
        apply(ADA);
        Reply ada = SmallService.json(200, JsonTrees.object().put("id", "u1").put("userName", "ada"));
        on("PATCH").once(Fault.answer(ada));
        assertThatThrownBy(() -> tester.write(DELETE, rows("{'externalId':'1'}")))
                .hasMessageContaining("did not keep 'active: false'");

        on("POST").once(Fault.answer(ada));
        assertThatThrownBy(() -> apply("{'externalId':'2','userName':'bo'}"))
                .hasMessageContaining("did not keep 'externalId'");

        on("GET")
                .once(Fault.answer(Reply.of(
                        200, Reply.JSON, "{\"totalResults\":1,\"Resources\":[{\"id\":\"u1\",\"externalId\":\"1\"}]}")));
        assertThatThrownBy(() -> apply("{'externalId':'2','userName':'bo'}")).hasMessageContaining("ignored a filter");
    }

    @Test
    void aWrongAddressIsNotAnEmptyService() {
        try (ConnectorTester lost = ConnectorTester.of(
                new ScimConnector(), ScimContract.settings(service.url() + "/v9", SmallService.TOKEN))) {
            assertThatThrownBy(() -> lost.write(DELETE, rows("{'externalId':'1'}")))
                    .hasMessageContaining("Check 'url'");
        }
    }

    @Test
    void aListThatMovesFailsTheReadRatherThanSkipAUser() {
        ScimContract.addUsers(ScimContract.settings(service.url(), SmallService.TOKEN));
        service.server.faults().on("startIndex=4").once(Fault.before(service::removeFirst));

        assertThatThrownBy(() -> tester.query(Query.of("User").withPageSize(4)))
                .hasMessageContaining("moved between two pages");
    }

    @Test
    void quotesAndBackslashesStayValues() {
        String name = "a\" or userName eq \"b\\";
        Json row = JsonTrees.write(JsonTrees.object().put("externalId", name).put("userName", "a"));
        apply("{'externalId':'2','userName':'b'}");
        tester.write(UPSERT, List.of(row));

        assertThat(user(name).path("userName").asText()).isEqualTo("a");
    }

    private Faults.Matching on(String method) {
        return service.server.faults().on(request -> request.method().equals(method));
    }

    private List<Request> writes() {
        return service.server.requests().all().stream()
                .filter(request -> !request.method().equals("GET"))
                .toList();
    }
}
