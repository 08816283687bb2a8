package io.hcmconnect.successfactors.ids;

import static io.hcmconnect.spi.query.Filter.field;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.successfactors.testing.Fixture;
import io.hcmconnect.successfactors.testing.Replies;
import io.hcmconnect.tenants.server.Fault;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** 000003 has left, 000008 is a contractor, and 15 is 000015 without its zeros. */
class UnknownIdsTest {
    private static final List<String> IDS = List.of("000003", "000008", "000016", "15");

    private final Fixture sf = Fixture.of(20);
    private final List<Rejected> rejected = new ArrayList<>();
    private final List<Notice> notices = new ArrayList<>();

    @AfterEach
    void close() {
        sf.close();
    }

    private QueryBuilder query(String object) {
        return sf.query(object).onRejected(rejected::add).onNotice(notices::add);
    }

    @ParameterizedTest
    @CsvSource({
        "User, userId, lastName = 'Nobody'",
        "PerPerson, personIdExternal, personId = 0",
        "PerEmail, personIdExternal, emailAddress = 'none'",
        "EmpEmployment, userId, startDate > '2100-01-01'",
        "PerPerson, employmentNav/userId, personId = 0",
        "sfapi:User, externalId, lastName = 'Nobody'",
        "sfapi:PerEmail, person_id_external, email_address = 'none'",
        "CompoundEmployee, person_id_external, department = 'none'",
        "CompoundEmployee, user_id, isContingentWorker = false and department = 'none'"
    })
    void anIdThatLostItsZerosIsNamedAndOneThatFailsTheFilterIsNot(String object, String id, String nobody) {
        String list = id + " in ('" + String.join("', '", IDS) + "')";

        assertThat(query(object).where(list).list()).hasSizeGreaterThanOrEqualTo(3);
        assertThat(query(object).where(list + " and " + nobody).list()).isEmpty();

        assertThat(rejected)
                .hasSize(2)
                .allSatisfy(unknown -> assertThat(unknown.reason()).containsPattern("knows no \\w+ '15'"));
    }

    @Test
    void idsThatAllCameBackCostNoRequest() {
        QueryBuilder emails = query("PerEmail").select("emailAddress");
        emails.limit(1).list();
        sf.tenant().requests().clear();

        emails.where(field("personIdExternal").in(IDS.subList(0, 3))).list();

        assertThat(sf.tenant().requests().total()).isOne();
    }

    @Test
    void aUserIdIsNoPersonId() {
        query("PerEmail").where(field("personIdExternal").eq("000006-1")).list();

        assertThat(rejected).extracting(unknown -> unknown.key().orElseThrow()).containsExactly("000006-1");
    }

    @Test
    void whereNoApiCanTellTheIdsAreListedInANotice() {
        sf.tenant().faults().on("/PerPerson").always(Fault.answer(Replies.odataError(403, "COE_GENERAL_FORBIDDEN")));
        QueryBuilder emails = query("PerEmail").where(field("personIdExternal").in(IDS));
        emails.list();
        assertThat(rejected).hasSize(1);

        sf.tenant().faults().on("FROM CompoundEmployee").always(Fault.answer(Replies.sfqlRefusal()));

        assertThat(emails.list()).isNotEmpty();
        assertThat(rejected).hasSize(1);
        assertThat(notices).singleElement().asString().contains("could not be checked", "exist: 15.");
    }

    @ParameterizedTest
    @CsvSource({"PerPerson, personIdExternal", "EmpJob, userId", "CompoundEmployee, person_id_external"})
    void aFeedWarnsInAFullReadAndTellsUnknownFromFilteredInAResend(String object, String id) {
        Feed feed = sf.client()
                .connection()
                .changes()
                .orElseThrow()
                .open(FeedRequest.of(Query.of(object).withFilter(field(id).in(IDS))));

        List<FeedItem> all = feed.snapshot().toList();
        assertThat(all).filteredOn(Change.class::isInstance).hasSize(3);
        assertThat(all)
                .filteredOn(item -> !(item instanceof Change))
                .singleElement()
                .isInstanceOf(Notice.class)
                .asString()
                .contains("knows no " + id + " '15'");

        assertThat(feed.fetchEmployees(List.of("15", "000015")).toList())
                .map(Object::toString)
                .satisfiesExactly(
                        unknown -> assertThat(unknown).startsWith("15: SuccessFactors knows no"),
                        filtered -> assertThat(filtered).startsWith("000015: No readable record"));
    }
}
