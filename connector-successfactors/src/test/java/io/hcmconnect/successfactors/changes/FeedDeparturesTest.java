package io.hcmconnect.successfactors.changes;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.FeedCursor;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.Reply;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Feeds on a tenant that is not as assumed. A change may wait for a reconciliation, but none is wrong. */
class FeedDeparturesTest extends OnAFeed {
    private static final String TITLES = "person/employment_information/job_information/job_title";
    private static final String LEAVES = """
            <edmx:Edmx xmlns:edmx='http://schemas.microsoft.com/ado/2007/06/edmx' xmlns:sap='http://www.successfactors.com/edm/sap'>
            <edmx:DataServices><Schema Namespace='SFOData' xmlns='http://schemas.microsoft.com/ado/2008/09/edm'>
            <EntityType Name='Leave'><Key><PropertyRef Name='code'/><PropertyRef Name='startDate'/></Key>
            <Property Name='code' Type='Edm.String' sap:filterable='true'/>
            <Property Name='startDate' Type='Edm.DateTime' sap:filterable='true'/>
            <Property Name='lastModifiedDateTime' Type='Edm.DateTimeOffset' sap:filterable='true'/>
            </EntityType>
            <EntityContainer Name='EntityContainer'><EntitySet Name='Leave' EntityType='SFOData.Leave'/></EntityContainer>
            </Schema></edmx:DataServices></edmx:Edmx>
            """;

    @BeforeEach
    void settle() {
        goTo("2026-09-10");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeletedSliceIsFoundAtOnceIfItLeavesAStampAndOtherwiseByAFullRead(boolean stamped) {
        QueryBuilder jobs = query("EmpJob", "userId", "jobTitle");
        String before = job(ANNA).title();
        Transaction promotion = retitle(ANNA, "Pilot");
        run(jobs);
        (stamped ? company.edit() : company.edit().unlogged()).rescind(promotion);

        assertThat(run(jobs))
                .flatMap(change -> values(change, "jobTitle"))
                .isEqualTo(stamped ? List.of(before) : List.of());
        assertThat(annaInAFullRead(jobs, "jobTitle")).containsExactly(before);
    }

    @Test
    void aValueThatChangesBackUnseenIsRightInAFullRead() {
        QueryBuilder employees = query("CompoundEmployee", "person", "job_information");
        run(employees);
        Transaction promotion = retitle(ANNA, "Pilot");
        assertThat(values(only(run(employees)), TITLES)).contains("Pilot");
        company.edit().unlogged().rescind(promotion);

        assertThat(run(employees)).isEmpty();
        assertThat(annaInAFullRead(employees, TITLES)).isNotEmpty().doesNotContain("Pilot");
    }

    @Test
    void aRescindedHireThatNoDeltaTellsIsADeleteWhenLookedUp() {
        QueryBuilder employees = query("CompoundEmployee", "person", "job_information");
        run(employees);
        Transaction hire = company.edit().hire(today().plusDays(9));
        String key = only(run(employees)).key();
        company.edit().unlogged().rescind(hire);

        assertThat(run(employees)).isEmpty();
        assertThat(feed(Query.of("CompoundEmployee")).fetch(List.of(key)).toList())
                .singleElement()
                .isInstanceOfSatisfying(
                        Change.class, change -> assertThat(change.kind()).isEqualTo(Change.Kind.DELETE));
    }

    @Test
    void anUndatedEntityWithAStartDateInItsKeyIsRejectedUntilHistoryKeepsItsRecordsApart() {
        fixture.tenant()
                .faults()
                .on(request -> request.path().matches(".*Leave.*metadata"))
                .always(Fault.answer(Reply.of(200, Reply.XML, LEAVES)));
        fixture.tenant()
                .faults()
                .on(request -> request.path().endsWith("/Leave"))
                .always(Fault.answer(Reply.of(200, Reply.JSON, """
                {"d":{"results":[{"code":"A","startDate":"/Date(0)/"},{"code":"A","startDate":"/Date(86400000)/"}]}}""")));
        QueryBuilder leaves = query("Leave", "code", "startDate");

        run(leaves);
        assertThat(rejected).singleElement().asString().contains("set the option history to true");

        cursor = FeedCursor.baseline();
        assertThat(run(leaves.option("history", "true")))
                .flatMap(change -> values(change, "startDate"))
                .containsExactly("1970-01-01", "1970-01-02");
    }

    private List<String> annaInAFullRead(QueryBuilder query, String path) {
        cursor = FeedCursor.baseline();
        return run(query).stream()
                .filter(change -> change.employeeId().equals(Optional.of(id(ANNA))))
                .flatMap(change -> values(change, path).stream())
                .toList();
    }
}
