package io.hcmconnect.tenants.successfactors;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.tenants.server.LoopbackServer;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.successfactors.odata.query.Snapshots;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PagingTest extends OnATenant {
    private static final String ALL = "EmpEmployment?$select=userId&customPageSize=20";
    private static final String SNAPSHOT = ALL + "&paging=snapshot";

    @Test
    void offsetsLoseARowWhenAnEarlierOneGoes() {
        assertThat(readWhileDeletingTheFirst(ALL)).hasSize(49).doesNotContain("000021");
    }

    @Test
    void aSnapshotLosesNothing() {
        assertThat(readWhileDeletingTheFirst(SNAPSHOT)).hasSize(50).doesNotHaveDuplicates();
    }

    @Test
    void aCursorLosesNothing() {
        assertThat(readWhileDeletingTheFirst(ALL + "&paging=cursor"))
                .hasSize(50)
                .doesNotHaveDuplicates();
    }

    @Test
    void anEntityWithoutSnapshotsFallsBackToOffsets() {
        tenant.odata().quirks().offsetPagingOnly("EmpEmployment");
        assertThat(readWhileDeletingTheFirst(SNAPSHOT)).doesNotContain("000021");
    }

    private List<String> readWhileDeletingTheFirst(String query) {
        JsonNode first = caller.data(query);
        company.edit().delete(0);
        return caller.rest(first, "userId");
    }

    @Test
    void everyModeGivesTheSameSlicesAtAnyPageSize() {
        String slices = "EmpJob?fromDate=1900-01-01&$select=userId";
        List<String> whole = caller.column(slices, "__metadata/uri");
        for (String mode : List.of("", "&paging=snapshot", "&paging=cursor")) {
            assertThat(caller.column(slices + "&customPageSize=7" + mode, "__metadata/uri"))
                    .isEqualTo(whole);
        }
        assertThat(caller.column(slices + "&customPageSize=7&$skip=3&$top=14", "__metadata/uri"))
                .isEqualTo(whole.subList(3, 17));
    }

    @Test
    void aSnapshotIsLostInFourWays() {
        String next = next(SNAPSHOT);
        assertThat(new Caller(tenant).error(next)).startsWith("500 COE_GENERAL_SERVER_FAILURE [COE0019][SNP]");
        String last = next(next);
        caller.data(last);
        assertThat(caller.error(last)).contains("[SNP]");

        next = next(SNAPSHOT);
        tenant.odata().snapshots().evict();
        assertThat(caller.error(next)).contains("[SNP]");

        next = next(SNAPSHOT);
        for (int i = 0; i < 2; i++) {
            clock.advance(Duration.ofMinutes(8));
            caller.data("User('000001')");
        }
        assertThat(caller.error(next)).contains("[SNP]");
    }

    @Test
    void abandonedSnapshotsBlockTheEntityForHalfAnHour() {
        IntStream.range(0, Snapshots.UNFOLLOWED_ALLOWED).forEach(i -> caller.data(SNAPSHOT));
        assertThat(caller.error(SNAPSHOT)).contains("COE_SNAPSHOT_BAD_REQUEST");
        clock.advance(Duration.ofMinutes(29));
        assertThat(caller.error(SNAPSHOT)).contains("COE_SNAPSHOT_BAD_REQUEST");
        clock.advance(Duration.ofMinutes(1));
        assertThat(caller.column(SNAPSHOT, "userId")).hasSize(50);
    }

    @Test
    void aPageThatIsTooLargeFails() {
        tenant.odata().quirks().abortPagesOver(20);
        assertThat(caller.error("EmpEmployment")).startsWith("400 RESPONSE_PAYLOAD_EXCEED_LIMIT");
        assertThat(caller.column(ALL, "userId")).hasSize(50);
    }

    @Test
    void nestedPagesKeepTheirShape() {
        tenant.odata().quirks().nestedPageSize(1);
        JsonNode person = caller.data(
                "PerPerson('000005')?$select=emailNav/emailTypeNav/externalCode&$expand=emailNav/emailTypeNav");
        assertThat(person.at("/emailNav/results")).hasSize(1);
        assertThat(caller.rest(person.get("emailNav"), "emailTypeNav/externalCode"))
                .containsExactly("B", "P", "O");
    }

    @Test
    void nextCanPointAtAnotherServer() {
        try (var other = LoopbackServer.start(ServerOptions.DEFAULT, request -> Reply.empty(404))) {
            tenant.odata().quirks().nextLinksTo(other);
            assertThat(next(ALL)).startsWith(other.url() + "/odata/v2/EmpEmployment?");
        }
    }

    private String next(String target) {
        return caller.data(target).get("__next").asText();
    }
}
