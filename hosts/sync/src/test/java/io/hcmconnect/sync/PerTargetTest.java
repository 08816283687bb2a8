package io.hcmconnect.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.TargetMessage;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.state.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ledger knows what one target was told, and how. */
class PerTargetTest extends OnAFeed {
    /** The contractor C7 and the employee E7 have the same place. */
    private static final MappingStep PLACED_BY_NUMBER = change -> {
        String place = change.key().substring(1);
        return new MappingResult.Deliver(
                TargetMessage.of(change.record().stream().toList()).to(place, Map.of(place, place)));
    };

    private final Replica production = new Replica();

    private static List<String> twenty(String prefix) {
        return IntStream.rangeClosed(1, 20).mapToObj(number -> prefix + number).toList();
    }

    private static MappingStep placedBy(String field) {
        return change -> {
            String place = change.record()
                    .map(record -> JsonTrees.read(record).path(field).asText())
                    .orElse("123");
            return new MappingResult.Deliver(
                    TargetMessage.of(change.record().stream().toList()).to(place, Map.of(place, place)));
        };
    }

    @Test
    void anotherTargetGetsEverythingAndTheFirstIsBroughtUpToDateOnItsReturn() {
        feed.deltas = true;
        baseline("1", "2", "3");
        feed.set("1", "B");
        feed.remove("2");

        sync().between("", "production").run(production.stream(), TRIGGER);
        assertThat(production.news()).containsExactlyInAnyOrder("upsert 1", "upsert 3");

        assertThat(run()).containsExactly("upsert 1", "delete 2");
        assertThat(run()).isEmpty();
    }

    @Test
    void keysThatAreDoneBelongToTheirSource() {
        feed.set("1", "A");
        assertThat(run(sync().once(feed).between("test", ""))).hasSize(1);

        assertThat(run(sync().once(feed).between("production", ""))).hasSize(1);
        assertThat(run(sync().once(feed).between("test", ""))).isEmpty();
    }

    @Test
    void aRehireIsSentOnceMore() {
        feed.overlap = 5;
        feed.set("1", "A");
        run(sync().once(feed));
        feed.set("1", "v", "B", Optional.of(Change.Event.REHIRE));

        assertThat(run(sync().once(feed))).containsExactly("upsert 1 rehire");
        assertThat(run(sync().once(feed))).isEmpty();
    }

    @Test
    void everythingCanBeSentAgain() {
        baseline("1", "2");

        sync().sendAll(production.stream(), TRIGGER);

        assertThat(production.records).isEqualTo(feed.truth());
        assertThat(run()).isEmpty();
    }

    @Test
    void sendingEverythingAgainOutlastsARunThatDies() {
        baseline("1", "2");
        assertThatThrownBy(() -> sync().sendAll(Target.each(outgoing -> crash()), TRIGGER))
                .isInstanceOf(Crash.class);

        assertThat(run()).containsExactlyInAnyOrder("upsert 1", "upsert 2");
        assertThat(run()).isEmpty();
    }

    @Test
    void anEditThatIsTakenBackAfterACrashStillReachesEverybody() {
        baseline("1", "2");
        MappingStep edited = change -> new MappingResult.Deliver(TargetMessage.of(List.of(Json.of("{\"v\":\"X\"}"))));
        Target dies = Target.each(outgoing -> {
            replica.apply(outgoing);
            crash();
        });
        assertThatThrownBy(() -> sync().step(edited)
                        .mappedBy(Fingerprint.EMPTY.with("map", "X"), "")
                        .run(dies, TRIGGER))
                .isInstanceOf(Crash.class);

        run();

        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void twoRecordsWithOnePlaceAreBothParkedInOneRunAndAcrossRuns() {
        feed.set("1", "a");
        feed.set("2", "a");
        feed.set("3", "b");
        assertThat(run(sync().step(placedBy("v")))).containsExactly("upsert 3");
        assertThat(why("1").reason()).contains("E2 has the same place");

        feed.set("2", "b");
        assertThat(run(sync().step(placedBy("v")))).containsExactly("upsert 1");

        feed.set("3", "phone", "5", Optional.empty());
        assertThat(run(sync().step(placedBy("v")))).isEmpty();
        assertThat(store.parkedCount(NAME)).isEqualTo(2);
    }

    @Test
    void twoRecordsCanSwapPlaces() {
        feed.set("1", "a");
        feed.set("2", "b");
        run(sync().step(placedBy("v")));
        feed.set("1", "b");
        feed.set("2", "a");

        assertThat(run(sync().step(placedBy("v")))).containsExactly("upsert 1", "upsert 2");
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1"})
    void theDeleteOfAContractorDoesNotUndoTheEmployeeWhoTakesThePlace(String contractor, String employee) {
        feed.set(contractor, "123");
        run(sync().step(placedBy("v")));
        feed.remove(contractor);
        feed.set(employee, "123");

        assertThat(run(sync().step(placedBy("v")))).containsExactly("upsert " + employee);
        assertThat(run(sync().step(placedBy("v")))).isEmpty();
        sync().step(placedBy("v")).reconcile(replica.stream(), TRIGGER);
        assertThat(replica.news()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1,2", "2,1"})
    void aPlaceIsEmptiedWhenItsHeirGoesWithoutHavingBeenWritten(String contractor, String employee) {
        feed.set(contractor, "123");
        run(sync().step(placedBy("v")));
        feed.remove(contractor);
        feed.set(employee, "123");
        Target.Batched locked = (batch, outcomes) -> batch.forEach(outgoing -> outcomes.rejected(outgoing, "Locked."));
        sync().step(placedBy("v")).run(locked, TRIGGER);

        feed.remove(employee);

        assertThat(run(sync().step(placedBy("v")).brake(Brake.OFF))).containsExactly("delete " + employee);
    }

    @Test
    void anApprovalDoesNotWaitForADeleteWhosePlaceHasBeenTaken() {
        twenty("C").forEach(key -> feed.set(key, "A"));
        Sync placed = sync().step(PLACED_BY_NUMBER);
        run(placed);
        twenty("C").forEach(feed::remove);
        feed.set("E1", "A");
        long held = catchThrowableOfType(RunHeldException.class, () -> run(placed))
                .receipt()
                .run();

        assertThat(run(placed.approving(held))).hasSize(19).doesNotContain("delete C1");
    }

    @ParameterizedTest(name = "read {0} the records that they replace")
    @CsvSource({"before, A", "after, E"})
    void theBrakeHoldsWhatNewRecordsWouldEmptyInThePlacesThatTheyTake(String order, String prefix) {
        twenty("C").forEach(key -> feed.set(key, "A"));
        Sync placed = sync().step(PLACED_BY_NUMBER);
        run(placed);
        twenty(prefix).forEach(key -> feed.set(key, ""));
        twenty("C").forEach(feed::remove);

        Receipt held =
                catchThrowableOfType(RunHeldException.class, () -> run(placed)).receipt();

        assertThat(held.failure().orElseThrow()).contains("empty 'v' in 20 of 20 records");
        assertThat(replica.news()).isEmpty();
        assertThat(run(placed.approving(held.run()))).hasSize(20);
    }

    @Test
    void aFewAmongManyWhoReturnWithoutAValueAreNotEverybody() {
        twenty("E").forEach(key -> feed.set(key, "A"));
        Sync placed = sync().step(PLACED_BY_NUMBER);
        run(placed);
        twenty("E").forEach(feed::remove);
        run(sync().step(PLACED_BY_NUMBER).brake(Brake.OFF));
        twenty("E").forEach(key -> feed.set(key, List.of("E1", "E2", "E3").contains(key) ? "" : "A"));

        assertThat(run(placed)).hasSize(20);
    }

    @Test
    void aRecordThatReturnsToItsPlaceIsSentIfAnotherHasWrittenThere() {
        feed.set("1", "123");
        run(sync().step(placedBy("v")).withoutDeletes());
        feed.remove("1");
        feed.set("2", "123");
        assertThat(run(sync().step(placedBy("v")).withoutDeletes())).containsExactly("upsert 2");

        feed.remove("2");
        feed.set("1", "123");

        assertThat(run(sync().step(placedBy("v")).withoutDeletes())).containsExactly("upsert 1");
    }

    @Test
    void aRecordInDoubtThatCannotBeDeletedStaysParked() {
        feed.set("1", "A");
        crashAfterDelivery();
        MappingStep dropping = change -> change.kind() == Change.Kind.DELETE
                ? new MappingResult.Parked("There is no way to delete it.")
                : new MappingResult.Excluded("The filter does not hold.");

        run(sync().step(dropping).withoutDeletes());
        run(sync().step(dropping).withoutDeletes());

        assertThat(why("1").status()).isEqualTo(KeyState.Status.PARKED);
    }

    @Test
    void anExportIsMeasuredAgainstTheLastOneToTheSameTarget() {
        List.of("1", "2", "3").forEach(key -> feed.set(key, "A"));
        export("production");
        List.of("1", "2", "3").forEach(feed::remove);
        export("test");

        assertThatThrownBy(() -> export("production"))
                .isInstanceOf(RunHeldException.class)
                .hasMessageContaining("only 0 rows, where the last export had 3");
    }

    private void export(String target) {
        sync().fullExport().withoutDeletes().between("", target).newBaseline(replica.file(() -> {}, () -> {}), TRIGGER);
    }

    @Test
    void aDeleteCarriesTheEmployeeIdThatTheLedgerHas() {
        baseline("1", "2");
        feed.remove("1");
        List<Optional<String>> ids = new ArrayList<>();

        sync().run(Target.each(outgoing -> ids.add(outgoing.change().employeeId())), TRIGGER);

        assertThat(ids).containsExactly(Optional.of("E1"));
    }

    @Test
    void whatATargetHasOnlyStartedIsNeitherDeliveredNorSentAgain() {
        feed.set("1", "A");
        Target.Batched approvals =
                (batch, outcomes) -> batch.forEach(outgoing -> outcomes.pending(outgoing, "It awaits approval."));

        Receipt receipt = sync().run(approvals, TRIGGER);

        assertThat(receipt.counts().delivered()).isZero();
        assertThat(receipt.counts().waiting()).isOne();
        assertThat(receipt.warnings()).singleElement().asString().endsWith("E1.");
        sync().reconcile(replica.stream(), TRIGGER);
        assertThat(replica.news()).isEmpty();
        assertThat(why("1").status()).isEqualTo(KeyState.Status.STARTED);
    }

    @Test
    void aFeedOfHiresRepeatsOnlyAHireThatStillStands() {
        FeedRequest joiners = new FeedRequest(Query.of("Person"), Optional.empty(), Set.of(Change.Event.HIRE));
        feed.set("leaver", "A");
        run(sync().watching(joiners).startingAt(new Start.Now()));
        feed.set("joiner", "v", "A", Optional.of(Change.Event.HIRE));
        run(sync().watching(joiners));

        ResendReport resent = sync().watching(joiners).resend(List.of("Eleaver", "Ejoiner"), replica.stream(), TRIGGER);

        assertThat(replica.news()).containsExactly("upsert joiner hire");
        assertThat(resent.employees().get(0).problem().orElseThrow()).contains("only its events");
        assertThat(resent.receipt().counts().notFound()).isOne();
    }
}
