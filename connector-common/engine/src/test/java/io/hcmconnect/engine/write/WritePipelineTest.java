package io.hcmconnect.engine.write;

import static io.hcmconnect.spi.write.Outcome.Status.APPLIED;
import static io.hcmconnect.spi.write.Outcome.Status.NOT_APPLIED;
import static io.hcmconnect.spi.write.Outcome.Status.REJECTED;
import static io.hcmconnect.spi.write.Outcome.Status.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.WritePlan;
import io.hcmconnect.spi.write.WriteRequest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritePipelineTest {
    private static final WriteRequest UPSERT = WriteRequest.of("Email", WriteRequest.Action.UPSERT);

    private final MemoryTarget target = new MemoryTarget();
    private final List<Outcome> outcomes = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"person":"a","adress":"x"}       | no field 'adress'. Did you mean 'address'?
            {"person":"a","stamp":null}       | stamp cannot be written by upsert
            {"person":" "}                    | person is required.
            {"person":"a","address":null}     | address is required, and has no value
            {"person":"a","address":"sixsix"} | address has 6 characters, and holds at most 5
            {"person":"a","number":1.5}       | number needs a whole number, not 1.5
            {"person":"a","note":["x"]}       | note needs text
            {"person":"a","state":"dim"}      | state must be one of on, off
            {"person":"a","kind":"NONE"}      | NONE
            {"person":"a","kind":"OLD"}       | OLD
            {"person":"a","note":"x\\u0000"}  | note holds a control character
            [1]                               | must be a JSON object
            {"person":                        | not JSON
            """)
    void aRowThatDoesNotFitIsRejectedAndNotSent(String row, String reason) {
        write(List.of(Json.of(row)));
        assertThat(statuses()).containsExactly(REJECTED);
        assertThat(outcomes.get(0).message()).contains(reason);
        assertThat(outcomes.get(0).row()).hasToString(row);
        assertThat(target.sent).isEmpty();
    }

    @Test
    void valuesAreTypedAndTranslatedAndNullStays() {
        write(List.of(Json.of("{\"person\":\"007\",\"number\":\"2\",\"kind\":\"BUSINESS\",\"note\":null}")));
        assertThat(Group.rowsOf(target.sent.get(0).groups()).get(0).values())
                .hasToString("{\"person\":\"007\",\"number\":2,\"kind\":\"11\",\"note\":null}");
    }

    @Test
    void groupsStayWholeAndInTheOrderOfTheirFirstRows() {
        write(rowsOf("z", "b", "a", "z", "b", "b", "b"));
        assertThat(target.sent)
                .extracting(batch ->
                        Group.rowsOf(batch.groups()).stream().map(Row::index).toList())
                .containsExactly(List.of(0L, 3L), List.of(1L, 4L, 5L, 6L), List.of(2L));
    }

    @Test
    void aBadOrRepeatedRowHoldsBackItsGroupAndNoOther() {
        List<Json> rows = new ArrayList<>(rowsOf("a", "b", "c"));
        rows.add(Json.of("{\"person\":\"a\",\"kind\":\"NONE\"}"));
        rows.add(rows.get(2));
        write(rows);
        assertThat(statuses()).containsExactly(NOT_APPLIED, APPLIED, NOT_APPLIED, REJECTED, REJECTED);
    }

    @Test
    void aGroupTooLargeForARequestIsRejectedToItsLastRow() {
        write(rowsOf("a", "a", "a", "a", "a", "a", "a", "b"));
        assertThat(statuses().subList(0, 7)).containsOnly(REJECTED);
        assertThat(statuses().get(7)).isEqualTo(APPLIED);
    }

    @Test
    void aRowOfNoKnownGroupStopsAPurge() {
        target.purges = true;
        write(List.of(rowsOf("a").get(0), Json.of("{\"number\":2}")));
        assertThat(statuses()).containsExactly(NOT_APPLIED, REJECTED);
    }

    @Test
    void afterAFailureEveryRowIsAccountedForAndThenItIsThrown() {
        target.beforeAnswer = batch -> {
            if (target.sent.size() == 2) {
                throw new ConnectorException(ConnectorException.Kind.NETWORK, "Cut.");
            }
        };
        target.limits = new Target.Limits(1, 5, 1);
        assertThatThrownBy(() -> write(rowsOf("a", "b", "c", "d"))).hasMessage("Cut.");
        assertThat(statuses()).containsExactly(APPLIED, UNKNOWN, NOT_APPLIED, NOT_APPLIED);
    }

    @Test
    void aPickListThatCannotBeLoadedRejectsNoRow() {
        target.lists = id -> {
            throw new ConnectorException(ConnectorException.Kind.UNAVAILABLE, "Down.");
        };
        List<Json> rows = List.of(
                rowsOf("a").get(0),
                Json.of("{\"person\":\"a\",\"kind\":\"BUSINESS\"}"),
                rowsOf("b").get(0));
        assertThatThrownBy(() -> write(rows)).hasMessageContaining("Down.");
        assertThat(statuses()).containsExactly(NOT_APPLIED, NOT_APPLIED, NOT_APPLIED);
    }

    @Test
    void anInterruptEndsTheWaitAndLosesNoOutcome() {
        Thread caller = Thread.currentThread();
        target.limits = new Target.Limits(1, 5, 1);
        target.beforeAnswer = batch -> {
            caller.interrupt();
            await(new CountDownLatch(1));
        };
        assertThatThrownBy(() -> write(rowsOf("a", "b"))).hasMessage("Interrupted.");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(statuses()).containsExactly(UNKNOWN, NOT_APPLIED);
    }

    @Test
    void aSecondWriteOfAGroupWaitsForTheFirst() throws Exception {
        WritePipeline pipeline = target.pipeline();
        CountDownLatch firstIsOut = new CountDownLatch(1);
        CountDownLatch answer = new CountDownLatch(1);
        target.beforeAnswer = batch -> {
            if (batch.groups().get(0).key().equals(Optional.of("a"))) {
                firstIsOut.countDown();
                await(answer);
            }
        };
        FutureTask<List<Outcome>> first = new FutureTask<>(
                () -> pipeline.write(UPSERT, rowsOf("a").iterator()).toList());
        new Thread(first).start();
        await(firstIsOut);
        target.limits = new Target.Limits(1, 5, 2);
        try (Results<Outcome> second = pipeline.write(UPSERT, rowsOf("b", "a").iterator())) {
            assertThat(second.next().status()).isEqualTo(APPLIED);
            assertThat(target.sent).hasSize(2);
            answer.countDown();
            assertThat(second.next().status()).isEqualTo(APPLIED);
        }
        assertThat(first.get()).hasSize(1);
    }

    @Test
    void moreRowsThanFitOnTheHeapAreGroupedAndSentInParallel() {
        target.limits = new Target.Limits(100, 100, 3);
        String note = "x".repeat(500);
        write(IntStream.range(0, 6000)
                .mapToObj(
                        i -> Json.of("{\"person\":\"%d\",\"number\":%d,\"note\":\"%s\"}".formatted(i % 2000, i, note)))
                .toList());
        assertThat(outcomes).extracting(Outcome::index).hasSize(6000).doesNotHaveDuplicates();
        assertThat(statuses()).containsOnly(APPLIED);
        assertThat(target.sent.stream().flatMap(batch -> batch.groups().stream()))
                .hasSize(2000);
    }

    @Test
    void aPlanNamesWhatWouldBeRefusedAndSendsNothing() {
        WritePlan plan = target.pipeline().plan(UPSERT, rowsOf("a", "", "b").iterator());
        assertThat(plan.refusals()).extracting(Outcome::index).containsExactly(1L);
        assertThat(plan.toString()).contains("Row 2 would not be sent: person is required.");
        assertThat(plan.notes()).contains("2 of 3 rows would be sent, in 1 request.");
        assertThat(target.sent).isEmpty();
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    private static List<Json> rowsOf(String... people) {
        return IntStream.range(0, people.length)
                .mapToObj(i -> Json.of("{\"person\":\"%s\",\"number\":%d}".formatted(people[i], i)))
                .toList();
    }

    private void write(List<Json> rows) {
        try (Results<Outcome> results = target.pipeline().write(UPSERT, rows.iterator())) {
            results.forEachRemaining(outcomes::add);
        }
    }

    private List<Outcome.Status> statuses() {
        return outcomes.stream()
                .sorted(Comparator.comparingLong(Outcome::index))
                .map(Outcome::status)
                .toList();
    }

    @Test
    void anErrorStopsTheWriteAndIsThrownOnceEveryRowHasItsOutcome() {
        target.limits = new Target.Limits(1, 5, 1);
        target.beforeAnswer = batch -> {
            throw new OutOfMemoryError("Java heap space");
        };

        assertThatThrownBy(() -> write(rowsOf("a", "b"))).isInstanceOf(OutOfMemoryError.class);
        assertThat(statuses()).containsExactly(Outcome.Status.UNKNOWN, Outcome.Status.NOT_APPLIED);
        assertThat(outcomes.get(1).message()).contains("OutOfMemoryError");
        assertThat(target.sent).hasSize(1);
    }
}
