package io.hcmconnect.engine.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SpillTest {
    private static Document document(int number, int padding) {
        return new Document(Optional.of(Integer.toString(number)), Json.of('"' + "é".repeat(padding) + '"'));
    }

    @Property(tries = 20, seed = "5")
    void aSpoolIsAQueueWhereverItsItemsLie(@ForAll long seed) {
        Random random = new Random(seed);
        Queue<ReadItem> model = new ArrayDeque<>();
        try (Spool<ReadItem> spool = Spool.ofReadItems()) {
            for (int burst = 0; burst < 8; burst++) {
                for (int i = random.nextInt(400); i > 0; i--) {
                    ReadItem item = i % 7 == 0
                            ? Notice.of(Notice.Code.NOT_SORTED, "n" + i).at(Place.ORDER_BY)
                            : i % 11 == 0
                                    ? new Rejected(
                                            Rejected.Code.values()[i % Rejected.Code.values().length],
                                            Place.field("f" + i),
                                            Optional.of(""),
                                            "r",
                                            Optional.of("E" + i).filter(id -> id.length() > 3))
                                    : document(i, random.nextInt(9000));
                    spool.add(item);
                    model.add(item);
                }
                for (int i = random.nextInt(450); i > 0; i--) {
                    assertThat(spool.poll()).isEqualTo(model.poll());
                }
                assertThat(spool.size()).isEqualTo(model.size());
            }
        }
    }

    /** The spools' share of the heap is at most 64 MB, so the last of these items lie in the file. */
    @Test
    void aSpoolKeepsItsOrderPastItsShareOfTheHeap() {
        Json megabyte = document(0, 1 << 19).json();
        try (Spool<ReadItem> spool = Spool.ofReadItems()) {
            IntStream.range(0, 70).forEach(i -> spool.add(document(i, 0).withJson(megabyte)));

            for (int i = 0; i < 70; i++) {
                assertThat(spool.poll()).isEqualTo(document(i, 0).withJson(megabyte));
            }
            assertThat(spool.poll()).isNull();
        }
    }

    @Test
    void aSpoolWhoseFileFailsHoldsAllThatItCounts() {
        List<ReadItem> added = new ArrayList<>();
        List<ReadItem> held = new ArrayList<>();
        try (Spool<ReadItem> spool = new Spool<>(Codecs.READ_ITEM, false)) {
            // A write fails on an interrupted thread as it does on a full disk.
            Thread.currentThread().interrupt();
            Throwable failure = catchThrowable(() -> IntStream.range(0, 100).forEach(i -> {
                spool.add(document(i, 5000));
                added.add(document(i, 5000));
            }));
            assertThat(Thread.interrupted()).isTrue();

            assertThat(failure).isInstanceOf(ConnectorException.class);
            assertThat(spool.size()).isEqualTo(added.size());
            spool.drainTo(held::add);
        }
        assertThat(held).isNotEmpty().isEqualTo(added);
    }

    @Test
    void combinedCodecsGiveBackWhatTheyWereGiven() {
        List<Map.Entry<Long, List<String>>> values =
                List.of(Map.entry(-1L, List.of("", "Zoë")), Map.entry(0L, List.of()));
        List<Map.Entry<Long, List<String>>> read = new ArrayList<>();
        try (var spool = new Spool<>(Codecs.entry(Codecs.LONG, Codecs.list(Codecs.TEXT)), false)) {
            values.forEach(spool::add);
            spool.drainTo(read::add);
        }
        assertThat(read).isEqualTo(values);
    }

    @Test
    void aKeySetStaysExactOnDisk() {
        try (KeySet keys = new KeySet()) {
            assertThat(IntStream.range(0, 120_000).filter(i -> keys.add("k" + i % 110_000)))
                    .hasSize(110_000);
            assertThat(IntStream.range(100_000, 130_000).filter(i -> keys.contains("k" + i)))
                    .hasSize(10_000);
        }
    }

    @Test
    void aSortIsStableAcrossMergedRuns() {
        Function<Document, Integer> number =
                document -> Integer.valueOf(document.key().orElseThrow());
        Json large = document(0, 50_000).json();
        List<Integer> order = new ArrayList<>();
        try (DiskSort<Document, Integer> sort =
                new DiskSort<>(Codecs.DOCUMENT, number, Comparator.comparing(n -> n % 10))) {
            IntStream.range(0, 1500).forEach(i -> sort.add(document(i, 0).withJson(large)));
            sort.sorted().forEachRemaining(document -> order.add(number.apply(document)));
        }

        assertThat(order)
                .isEqualTo(IntStream.range(0, 1500)
                        .boxed()
                        .sorted(Comparator.comparing(n -> n % 10))
                        .toList());
    }
}
