package io.hcmconnect.successfactors.sfapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong between pages, for paging by key and by cursor. */
class PagingTest extends AgainstTenant {
    private static final List<String> IDS = ids(40);
    private static final Query BY_KEY = Query.of("sfapi:Specimen").withPageSize(10);
    private static final Query BY_CURSOR = BY_KEY.withOrderBy(List.of(Sort.asc("text")));

    @BeforeEach
    void fill() {
        specimens(IDS);
    }

    static Stream<Fault> faults() {
        return Stream.of(
                Fault.reset(), Fault.lostReply(), Fault.cutOff(), Fault.shortBody(), Fault.html(200), Fault.html(503));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aPageByKeyIsAskedForAgain(Fault fault) {
        tenant.faults().on(isCall("query")).nth(3, fault);
        assertThat(reads.read(BY_KEY).values("id")).isEqualTo(IDS);
        assertThat(sent("query"))
                .as("four pages, a check for each, and the repeat")
                .hasSize(9);
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aQueryMoreIsNeverRepeated(Fault fault) {
        tenant.faults().on(isCall("queryMore")).nth(2, fault);
        Reads.Outcome outcome = reads.read(BY_CURSOR);
        assertThat(outcome.values("id")).isEqualTo(IDS);
        assertThat(outcome.notices()).singleElement().asString().contains("starts again");
        assertThat(sent("queryMore")).hasSize(5).doesNotHaveDuplicates();
    }

    @Test
    void aRowDeletedBetweenPagesByKeyCostsNoOther() {
        tenant.faults().on(isCall("query")).nth(2, Fault.before(() -> specimens(IDS.subList(3, 40))));

        Reads.Outcome outcome = reads.read(BY_KEY);
        assertThat(outcome.values("id")).isEqualTo(IDS);
        assertThat(outcome.notices()).isEmpty();
    }

    @Test
    void aRowInsertedAmongThoseAlreadyReadByKeyRestartsNothing() {
        specimens(IDS.subList(2, 40));
        tenant.faults().on(isCall("query")).nth(5, Fault.before(() -> specimens(IDS)));

        Reads.Outcome outcome = reads.read(BY_KEY);
        assertThat(outcome.notices()).isEmpty();
        assertThat(outcome.values("id")).isEqualTo(IDS.subList(2, 40));
    }

    @Test
    void aRowDeletedUnderACursorCostsNoOther() {
        tenant.faults().on(isCall("queryMore")).nth(2, Fault.before(() -> specimens(IDS.subList(3, 40))));
        assertThat(reads.read(BY_CURSOR).values("id")).isEqualTo(IDS);
    }

    @Test
    void aRowInsertedUnderACursorRepeatsNoOther() {
        specimens(IDS.subList(2, 40));
        tenant.faults().on(isCall("queryMore")).nth(2, Fault.before(() -> specimens(IDS)));
        assertThat(reads.read(BY_CURSOR).values("id")).containsExactlyInAnyOrderElementsOf(IDS);
    }

    @Test
    void anExpiredLoginRestartsTheRead() {
        tenant.faults()
                .on(isCall("queryMore"))
                .nth(2, Fault.before(tenant.sfapi().sessions()::expireAll));
        assertThat(reads.read(BY_CURSOR).values("id")).isEqualTo(IDS);
        assertThat(tenant.sfapi().sessions().logins()).isEqualTo(2);
    }

    @Test
    void aCursorIsReadToItsEndWhileTheConsumerHoldsTheFirstRecord() throws InterruptedException {
        CountDownLatch lastPage = new CountDownLatch(1);
        tenant.faults().on(isCall("queryMore")).nth(3, Fault.before(lastPage::countDown));
        try (Results<ReadItem> items = reads.connection.queries().read(BY_CURSOR)) {
            items.next();
            assertThat(lastPage.await(1, TimeUnit.MINUTES)).isTrue();
            assertThat(items.toList()).hasSize(IDS.size() - 1);
        }
    }

    @Test
    void restartsAreCapped() {
        tenant.faults().on(isCall("queryMore")).always(Fault.lostReply());
        assertThat(reads.failure(Kind.INCOMPLETE, BY_CURSOR)).contains("after 3 restarts");
    }

    @Test
    void goesOnWithSmallerPages() {
        tenant.sfapi().abortPagesAbove(7);
        assertThat(reads.read(BY_KEY).values("id")).isEqualTo(IDS);
        assertThat(reads.read(BY_CURSOR).values("id")).isEqualTo(IDS);
    }

    @Test
    void maintenanceAndCutOffBodiesAreNeverAnEmptyResult() {
        tenant.faults().on(isCall("query")).always(Fault.html(200));
        assertThat(reads.failure(Kind.UNAVAILABLE, BY_KEY)).contains("HTML");
        tenant.faults().clear();
        tenant.faults().on(isCall("query")).always(Fault.shortBody());
        assertThat(reads.failure(Kind.INCOMPLETE, BY_KEY)).contains("cut off");
    }

    @Test
    void rowsWithoutAnIdResumeByTheirBusinessKeys() {
        Query emails = Query.of("sfapi:PerEmail").withPageSize(20);
        List<JsonNode> undisturbed = reads.read(emails).records();
        tenant.faults().on(isCall("queryMore")).once(Fault.lostReply());
        assertThat(reads.read(emails).records()).hasSizeGreaterThan(20).isEqualTo(undisturbed);
        assertThat(tenant.faults().injected()).isOne();
    }

    /** As text, USR-10 comes before USR-9. Pages of 9 would skip rows by key, and pages of 10 repeat them. */
    @ParameterizedTest
    @ValueSource(ints = {9, 10})
    void keysThatAreNotComparedAsTheyAreSortedCostNoRow(int pageSize) {
        List<String> numbered =
                IntStream.rangeClosed(1, 40).mapToObj(number -> "USR-" + number).toList();
        specimens(numbered);
        tenant.sfapi().defects().ignoreOrderBy("Specimen");

        assertThat(reads.read(BY_KEY.withPageSize(pageSize)).values("id")).isEqualTo(numbered);
    }

    /** Only a5 sorts after the first page's last key and compares below it. */
    @Test
    void aDeletionDoesNotHideARowThatKeysWouldSkip() {
        List<String> ids = List.of("a1", "a2", "b1", "b2", "a5", "c1");
        specimens(ids);
        tenant.sfapi().defects().ignoreOrderBy("Specimen");
        tenant.faults().on(isCall("query")).nth(2, Fault.before(() -> specimens(ids.subList(1, 6))));

        assertThat(reads.read(BY_KEY.withPageSize(3)).values("id")).containsExactlyInAnyOrderElementsOf(ids);
    }

    @Test
    void aCursorThatNeverEndsIsAFailure() {
        tenant.faults().on(isCall("queryMore")).always(Fault.answer(Reply.of(200, Reply.XML, """
                <S:Envelope xmlns:S="http://schemas.xmlsoap.org/soap/envelope/"><S:Body>
                <queryMoreResponse xmlns="urn:sfobject.sfapi.successfactors.com"><result>
                <numResults>0</numResults><hasMore>true</hasMore><querySessionId>next</querySessionId>
                </result></queryMoreResponse></S:Body></S:Envelope>""")));

        assertThat(reads.failure(Kind.INCOMPLETE, Query.of("CompoundEmployee").withPageSize(5)))
                .contains("never end");
    }
}
