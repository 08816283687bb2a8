package io.hcmconnect.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.KeyState.Status;
import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.sync.state.Receipt;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryTest extends OnAFeed {
    @Test
    void accountsForEveryRecordOfTheWindow() {
        baseline("1", "2", "3", "4");
        Stream.of("1", "3", "4").forEach(key -> feed.set(key, "B"));
        feed.set("2", "A");
        MappingStep step = change -> change.key().equals("3")
                ? new MappingResult.Filtered("No.")
                : parking("4").apply(change);

        Receipt receipt = sync().step(step).countingRequests(feed.calls::size).run(replica.stream(), TRIGGER);

        assertThat(receipt.counts()).isEqualTo(new RunCounts(1, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1));
        assertThat(receipt.summary())
                .startsWith("Changes from 1970-01-01T00:00:04Z through 1970-01-01T00:00:08Z: 4 read = 1 delivered")
                .contains("1 request,");
        assertThat(store.run(receipt.run())).contains(receipt);
        assertThat(Stream.of("E1", "2", "3", "4").map(key -> why(key).status()))
                .containsExactly(Status.DELIVERED, Status.UNCHANGED, Status.FILTERED, Status.PARKED);
    }

    @Test
    void sendsAValueThatChangedBackAfterACrash() {
        baseline("1");
        feed.set("1", "B");
        crashAfterDelivery();
        feed.set("1", "A");

        assertThat(store.runs(NAME, Long.MAX_VALUE, 1).get(0).status()).isEqualTo(Receipt.Status.DIED);
        assertThat(run()).containsExactly("upsert 1");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void sendsWholeAfterADoubtfulDelta() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        crashAfterDelivery();
        feed.set("1", "A");

        assertThat(run()).containsExactly("upsert 1");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void sendsWholeAfterAParkedDeltaAndThenGoesBackToDeltas() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        assertThat(run(sync().step(parking("1")))).isEmpty();
        feed.set("1", "phone", "5", Optional.empty());

        assertThat(run()).containsExactly("upsert 1");
        assertThat(run()).isEmpty();
        feed.set("1", "C");
        assertThat(run()).containsExactly("delta 1");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void neverDropsADeltaForLookingLikeTheLast() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        run();
        feed.setUnlogged("1", "v", "C");
        feed.set("1", "B");

        assertThat(run()).containsExactly("delta 1");
    }

    @Test
    void rereadsWhatChangedBackBetweenItsDeltaAndItsLookup() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        sync().resend(List.of("E1"), replica.stream(), TRIGGER);
        feed.set("1", "C");
        feed.beforeEachItem = () -> feed.set("1", "B");
        assertThat(run()).isEmpty();
        feed.beforeEachItem = () -> {};
        feed.set("1", "C");

        assertThat(run()).containsExactly("upsert 1");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void rereadsWhatGaveNoDeltaAndLookedTheSameButDifferedAtTheCursor() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        sync().resend(List.of("E1"), replica.stream(), TRIGGER);
        feed.set("1", "A");
        feed.beforeEachItem = () -> feed.set("1", "B");
        assertThat(run()).isEmpty();
        feed.beforeEachItem = () -> {};
        feed.set("1", "A");

        assertThat(run()).containsExactly("upsert 1");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void rereadsWhatWasResentAheadOfTheCursor() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        sync().resend(List.of("E1"), replica.stream(), TRIGGER);
        feed.set("1", "A");

        assertThat(run()).containsExactly("upsert 1");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void retriesAParkedRecordFromFreshDataWithItsEvents() {
        baseline("1");
        feed.set("2", "v", "A", Optional.of(Change.Event.HIRE));
        assertThat(sync().step(parking("2"))
                        .run(replica.stream(), TRIGGER)
                        .counts()
                        .newlyParked())
                .isOne();
        feed.set("2", "v", "B", Optional.of(Change.Event.TERMINATION));
        assertThat(sync().step(parking("2")).run(replica.stream(), TRIGGER).counts())
                .isEqualTo(new RunCounts(0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0));
        assertThat(store.parked(NAME, Optional.empty(), 10))
                .extracting(KeyState::key)
                .containsExactly("2");
        feed.setUnlogged("2", "v", "C");

        assertThat(run()).containsExactly("upsert 2 hire", "upsert 2 termination");
        assertThat(replica.records).isEqualTo(feed.truth());
        assertThat(store.parkedCount(NAME)).isZero();
    }

    @Test
    void deliversAnEventOfAnUnchangedRecordOnce() {
        feed.overlap = 5;
        baseline("1");
        feed.set("1", "v", "A", Optional.of(Change.Event.TERMINATION));

        assertThat(run()).containsExactly("upsert 1 termination");
        assertThat(run()).isEmpty();
    }

    @Test
    void deliversEachEventOfOneRunAndEndsWithTheLatest() {
        feed.overlap = 5;
        baseline("1");
        feed.set("1", "v", "A", Optional.of(Change.Event.TERMINATION));
        feed.set("1", "v", "A", Optional.of(Change.Event.REHIRE));

        assertThat(run()).containsExactly("upsert 1 termination", "upsert 1 rehire");
        assertThat(run()).isEmpty();
        feed.set("1", "B");
        assertThat(run()).last().isEqualTo("upsert 1 rehire");
    }

    @Test
    void deletesOnlyWhatTheTargetHad() {
        feed.filter = record -> record.get("v").equals("A");
        baseline("1");
        feed.set("1", "B");
        feed.set("2", "B");

        assertThat(run()).containsExactly("delete 1");
        assertThat(why("2").status()).isEqualTo(Status.EXCLUDED);
    }

    @Test
    void passesOnADeleteThatASinceFeedCannotJudge() {
        feed.overlap = 5;
        feed.set("1", "A");
        assertThat(run(sync().startingAt(new Start.Now()))).isEmpty();
        feed.remove("1");

        assertThat(run()).containsExactly("delete 1");
        assertThat(run()).isEmpty();
    }

    @Test
    void deletesWhatTheStepExcludes() {
        baseline("1");
        feed.set("1", "B");
        feed.set("2", "B");
        MappingStep step = change ->
                change.record().isPresent() ? new MappingResult.Excluded("No.") : MappingStep.NONE.apply(change);

        assertThat(run(sync().step(step))).containsExactly("delete 1");
    }

    @Test
    void keepsTheCursorAndTheDeltasWhileTheTargetIsDown() {
        feed.deltas = true;
        baseline("1", "2");
        FeedPosition before = store.position(NAME);
        feed.set("1", "B");
        feed.set("2", "B");

        assertThatThrownBy(() -> sync().run(Target.each(outgoing -> down()), TRIGGER))
                .hasMessage("The target failed. No route.");

        assertThat(store.position(NAME)).isEqualTo(before);
        assertThat(store.runs(Long.MAX_VALUE, 1).get(0).failure()).contains("The target failed. No route.");
        assertThat(run()).containsExactlyInAnyOrder("upsert 1", "delta 2");
    }

    @Test
    void sendsAgainWhatHadAnUnknownOutcome() {
        feed.set("1", "A");
        feed.set("2", "A");
        Target.Batched target = (batch, outcomes) -> {
            outcomes.delivered(batch.get(0));
            outcomes.unknown(batch.get(1), "Timed out.");
        };

        assertThat(sync().run(target, TRIGGER).counts()).isEqualTo(new RunCounts(1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1));
        assertThat(run()).containsExactly("upsert 2");
    }

    @Test
    void aFileIsDeliveredOnlyByItsRename() {
        feed.deltas = true;
        baseline("1");
        feed.set("1", "B");
        assertThatThrownBy(() -> sync().run(replica.file(OnAFeed::crash, () -> {}), TRIGGER))
                .isInstanceOf(Crash.class);
        assertThatThrownBy(() -> sync().run(replica.file(() -> {}, OnAFeed::crash), TRIGGER))
                .isInstanceOf(Crash.class);
        assertThat(replica.news()).containsExactly("delta 1");
        feed.set("1", "A");

        assertThat(run()).containsExactly("upsert 1");
    }

    @Test
    void allOrNothingSendsNothingBeforeABadRecordAndEverythingAfterwards() {
        feed.deltas = true;
        baseline("1", "2");
        feed.set("1", "v", "B", Optional.of(Change.Event.REHIRE));
        feed.remove("2");

        assertThatThrownBy(() -> run(sync().allOrNothing().step(parking("2")))).hasMessageContaining("Record E2");

        assertThat(replica.news()).isEmpty();
        assertThat(run(sync().allOrNothing())).containsExactly("delta 1 rehire", "delete 2");
        assertThat(replica.records).isEqualTo(feed.truth());
    }

    @Test
    void aLimitOrADryRunStoresNothing() {
        Stream.of("1", "2", "3").forEach(key -> feed.set(key, "A"));

        assertThat(run(sync().limit(2))).hasSize(2);
        assertThat(run(sync().dryRun())).hasSize(3);

        assertThat(store.names()).isEmpty();
        assertThat(store.why(NAME, "1")).isEmpty();
        assertThat(run()).hasSize(3);
    }

    @Test
    void resendsByIdWithoutMovingTheCursor() {
        baseline("1", "2", "3");
        FeedPosition before = store.position(NAME);
        feed.remove("2");

        ResendReport resent = sync().resend(List.of("E1", " E2", "E9", "E1"), replica.stream(), TRIGGER);

        assertThat(replica.news()).containsExactly("upsert 1", "delete 2");
        assertThat(resent.employees())
                .extracting(each -> each.id()
                        + each.records().stream().map(KeyState::status).toList()
                        + each.problem().orElse(""))
                .containsExactly("E1[DELIVERED]", "E2[DELETED]", "E9[]No such employee.");
        assertThat(resent.receipt().trigger().caller()).isEqualTo("payroll");
        assertThat(store.position(NAME).cursor()).isEqualTo(before.cursor());
        assertThatThrownBy(() -> sync().resend(List.of(" "), replica.stream(), TRIGGER))
                .hasMessageContaining("at least one");
    }

    @Test
    void refusesToResendFromAnEarlierPeriod() {
        run(sync().watching(month(11)));

        assertThatThrownBy(() -> sync().watching(month(10)).resend(List.of("E1"), replica.stream(), TRIGGER))
                .hasMessageContaining("older data over newer");
    }

    private static FeedRequest month(int month) {
        LocalDate first = LocalDate.of(2026, month, 1);
        return new FeedRequest(
                Query.of("Person"), Optional.of(new FeedRequest.PayPeriod(first, first.plusDays(29))), Set.of());
    }

    @Test
    void treatsAKeyOnceAndRetriesAWaitingOneOutsideTheFilter() {
        MemoryFeed unfiltered = new MemoryFeed();
        MappingStep step = change -> switch (JsonTrees.read(change.record().orElse(Json.of("{}")))
                .path("v")
                .asText()) {
            case "wait" -> new MappingResult.Waiting("Not yet.");
            case "done" -> new MappingResult.Done("Already so.");
            default -> MappingStep.NONE.apply(change);
        };
        feed.set("1", "go");
        feed.set("2", "wait");
        feed.set("3", "done");
        assertThat(run(sync().step(step).once(unfiltered))).containsExactly("upsert 1");
        feed.set("1", "again");
        feed.set("3", "go");
        feed.remove("2");
        unfiltered.set("2", "go");

        assertThat(run(sync().step(step).once(unfiltered))).containsExactly("upsert 2");
        assertThat(why("2").status()).isEqualTo(Status.DONE);
    }

    @Test
    void hasAParkedAnnouncementMadeAgain() {
        feed.coming.addAll(List.of("1", "2"));

        assertThat(run(sync().step(parking("1")))).containsExactly("announcement 2 hire");
        assertThat(run()).containsExactly("announcement 1 hire");
        assertThat(run()).isEmpty();
    }

    @Test
    void takesBackAnAnnouncementThatTheFeedForgotInACrash() {
        baseline();
        feed.coming.add("1");
        crashAfterDelivery();
        feed.coming.clear();

        assertThat(run()).containsExactly("announcement 1 rescinded");
        assertThat(run()).isEmpty();
    }

    @Test
    void storesNoValueThatAReasonQuotes() throws IOException {
        feed.set("1", "Okonkwo");
        String reason = "OKONKWO's 'phone' is \"Elm Street\", not +49 30 123456 or a@example.com (HTTP 400).";

        run(sync().step(change -> new MappingResult.Parked(reason)));

        assertThat(why("1").reason()).isEqualTo("***'s 'phone' is '***', not +*** or *** (HTTP 400).");
        store.close();
        assertThat(Files.readString(folder.resolve("state.db"), StandardCharsets.ISO_8859_1))
                .contains("HTTP 400")
                .doesNotContainIgnoringCase("Okonkwo");
    }
}
