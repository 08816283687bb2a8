package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.RunRequest.Mode;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a flow's target holds after the flow, its parameters or the day have changed. */
class FlowEditsIT extends OnAFlowRig {
    private static final String FEED = """
            name: feed
            params: {first: {type: text, default: '000001'}}
            source:
              connection: demo:successfactors
              object: EmpEmployment
              select: [userId, personIdExternal, startDate]
              where: personIdExternal >= :first
              changes: true
            map: {id: userId, how: change.event, sent: now}
            target: {rest: demo:rest, method: PUT, path: "users/{userId}"}
            onDelete: {target: {method: DELETE, path: "users/{change.key}"}}
            """;

    private static RunRequest overriding(String name, String value) {
        return RunRequest.of(Mode.RUN, Trigger.command()).withParameters(Map.of(name, value));
    }

    @Test
    void anEditedMapReachesEverybodyInTheNextRunAndOnlyThen() {
        long everybody = rig.run(FEED).created();
        String edited = FEED.replace("id: userId", "id: userId, since: startDate");

        assertThat(everybody).isGreaterThan(10);
        assertThat(rig.run(FEED + "description: No change.").delivered()).isZero();
        assertThat(rig.run(edited).updated()).isEqualTo(everybody);
        assertThat(rig.run(edited, RunRequest.of(Mode.RUN, Trigger.schedule()))
                        .receipts()
                        .get(0)
                        .kind())
                .isEqualTo(Receipt.Kind.CHANGES);
    }

    @Test
    void aFilterOnTodayAppliesOnTheDay() {
        String flow = FEED + "filter: personIdExternal != '000014' || today > date('2026-03-10')\n";
        rig.run(flow);
        rig.clock.advance(Duration.ofDays(1));

        assertThat(rig.run(flow).created()).isOne();
    }

    @Test
    void anOptionOnTodayIsFollowedEachDay() {
        String flow = """
                name: ahead
                source:
                  connection: demo:successfactors
                  object: EmpJob
                  select: [userId]
                  options: {asOfDate: "{today + days(7)}"}
                  changes: true
                target: {rest: demo:rest}
                """;
        rig.company.edit().hire(rig.today().plusDays(10));
        rig.clock.advance(Duration.ofHours(1));
        rig.run(flow);
        rig.clock.advance(Duration.ofDays(3));

        assertThat(rig.run(flow).created()).isOne();
    }

    @Test
    void aOneOffParameterLeavesTheFeedAsItWas() {
        rig.run(FEED);
        FeedPosition before = rig.store.position("feed");

        Receipt oneOff = rig.run(FEED, overriding("first", "000014")).receipts().get(0);

        assertThat(oneOff.kind()).isEqualTo(Receipt.Kind.ONE_OFF);
        assertThat(oneOff.counts().delivered()).isZero();
        assertThat(rig.store.position("feed").cursor()).isEqualTo(before.cursor());
        assertThat(rig.run(FEED).delivered()).isZero();
    }

    @Test
    void aOneOffParameterLeavesAWindowWhereItWas() {
        String flow = """
                name: window
                params: {first: {type: text, default: '000001'}}
                source:
                  connection: demo:successfactors
                  object: EmpEmployment
                  select: [userId]
                  where: lastModifiedDateTime >= :windowStart and personIdExternal >= :first
                target: {rest: demo:rest}
                """;
        rig.run(flow);
        rig.company.edit().hire(rig.today());
        rig.clock.advance(Duration.ofHours(2));
        assertThat(rig.run(flow, overriding("first", "999999"))
                        .receipts()
                        .get(0)
                        .counts()
                        .read())
                .isZero();
        rig.clock.advance(Duration.ofHours(2));

        assertThat(rig.run(flow).created()).isOne();
    }

    @Test
    void aWindowOfDaysStartsOnTheDayThatItStillIsInTheWest() {
        String flow = """
                name: days
                source: {connection: demo:successfactors, object: EmpEmployment, select: [userId], where: "startDate >= :windowStartDate"}
                target: {rest: demo:rest}
                """;
        rig.run(flow);
        rig.clock.advance(Duration.ofHours(13));
        rig.run(flow);

        rig.run(flow);

        assertThat(rig.tenant.requests().containing("2026-03-10")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", changes: true"})
    void onceSendsARehireAndNothingElse(String changes) {
        String flow = """
                name: accounts
                source: {connection: demo:successfactors, object: EmpEmployment, select: [userId]%s}
                once: true
                map: {user: userId}
                target: {rest: demo:rest}
                """.formatted(changes);
        int worker = rig.company.edit().hire(rig.today()).worker();
        rig.run(flow);
        rig.clock.advance(Duration.ofDays(5));
        rig.company.edit().terminate(worker, rig.today());
        assertThat(rig.run(flow).delivered()).isZero();
        rig.clock.advance(Duration.ofDays(30));
        rig.company.edit().rehire(worker, rig.today());

        assertThat(rig.run(flow).delivered()).isOne();
        assertThat(rig.arrivals).singleElement().asString().doesNotContain("hireDate");
        assertThat(rig.run(flow).delivered()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "changes: true"})
    void onceDoesNotSendSomebodyWhoLeftWhileParked(String changes) {
        String flow = """
                name: accounts
                source:
                  connection: demo:successfactors
                  object: Employee
                  select: [employeeId]
                  where: active = true and hireDate = today
                  %s
                params: {divisor: 0}
                once: true
                map: {user: employeeId, share: 1 / params.divisor}
                target: {rest: demo:rest}
                """.formatted(changes);
        int stays = rig.company.edit().hire(rig.today()).worker();
        int leaves = rig.company.edit().hire(rig.today()).worker();
        rig.clock.advance(Duration.ofHours(1));
        assertThat(rig.run(flow).parked()).isEqualTo(2);
        rig.clock.advance(Duration.ofDays(2));
        rig.company.edit().terminate(leaves, rig.today());
        rig.clock.advance(Duration.ofDays(2));

        assertThat(rig.run(flow.replace("divisor: 0", "divisor: 4")).parked()).isZero();

        assertThat(rig.arrivals).singleElement().asString().contains(rig.id(stays));
    }

    @Test
    void somebodyWithoutRowsStaysInAFileUnlessTheFlowSaysOtherwise() throws IOException {
        String flow = """
                name: contacts
                source: {connection: demo:successfactors, object: PerPerson, select: [personIdExternal, emailNav/emailAddress]}
                rows: emailNav.filter(e, personIdExternal != '000014')
                map: {id: personIdExternal, address: row.emailAddress}
                target: {file: out.csv, overwrite: true}
                """;
        rig.run(flow);
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).contains("000014,");

        rig.run(flow + "withoutRows: skip");
        assertThat(Files.readString(folder.resolve("out.csv"))).doesNotContain("000014");
    }

    @Test
    void aQueryWithoutOnDeleteWarnsOfWhomTheTargetKeeps() {
        String flow = """
                name: query
                source: {connection: demo:successfactors, object: PerPerson, select: [personIdExternal], where: "personIdExternal != 'x'"}
                target: {rest: demo:rest}
                """;
        rig.run(flow);
        String narrower = flow.replace("'x'", "'000014'");

        assertThat(rig.run(narrower, RunRequest.of(Mode.RUN, Trigger.schedule()))
                        .receipts()
                        .get(0)
                        .warnings())
                .singleElement()
                .asString()
                .contains("the target still does", "000014");
        assertThat(rig.store.why("query", "000014").get(0).status()).isEqualTo(KeyState.Status.EXCLUDED);
    }
}
