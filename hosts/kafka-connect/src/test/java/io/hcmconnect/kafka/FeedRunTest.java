package io.hcmconnect.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyMap;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.Rejected;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the simulated tenants cannot be made to do at a chosen moment. */
@Timeout(120)
class FeedRunTest {
    private static final Checkpoint REACHED = new Checkpoint(Map.of("at", "1"), Optional.empty(), Instant.EPOCH);

    private final Feed feed = mock(Feed.class);
    private final Outlet outlet = new Outlet();
    private final Map<String, FeedItem> byKey = new HashMap<>();
    private Topics topics;

    @BeforeEach
    void reachACursor() throws InterruptedException {
        OffsetStorageReader offsets = mock(OffsetStorageReader.class);
        when(offsets.offset(anyMap()))
                .thenAnswer(call -> topics == null ? null : topics.position().offset());
        when(feed.fetch(any()))
                .thenAnswer(call -> Pulled.of(call.<Collection<String>>getArgument(0).stream()
                        .map(byKey::get)
                        .toList()));
        topics = new Topics(
                new Source("s", false, Map.of("object", "O", "topic", "t", "changeLog", "true")), "", outlet, offsets);
        run();
    }

    @Test
    void aRejectedRecordIsReadAgainUntilItComesWhole() throws InterruptedException {
        byKey.put("a", Rejected.of("a", "bad"));
        assertThat(run(Rejected.of("a", "bad"))).containsExactly("t.rejected {\"key\":\"a\",\"reason\":\"bad\"}");
        assertThat(run()).hasSize(1);

        byKey.put("a", change("a", Change.Kind.UPSERT, "1"));

        assertThat(run(change("a", Change.Kind.DELTA, "0")))
                .containsExactly("t 1", "t.changes {\"key\":\"a\",\"change\":\"upsert\",\"record\":1}");
        assertThat(run()).isEmpty();
        assertThat(topics.position().rejected()).isEmpty();
    }

    @Test
    void aWholeRecordThatWasAheadOfTheCursorIsPutRightWhenItChangesBack() throws InterruptedException {
        byKey.put("a", change("a", Change.Kind.UPSERT, "2"));
        assertThat(run(change("a", Change.Kind.DELTA, "1"))).contains("t 2");

        byKey.put("a", change("a", Change.Kind.UPSERT, "1"));

        assertThat(run()).containsExactly("t 1");
        assertThat(run()).isEmpty();
        assertThat(topics.position().ahead()).isEmpty();
    }

    @Test
    void whatAFailedRunSentDoesNotOutliveTheNextDelta() throws InterruptedException {
        byKey.put("a", change("a", Change.Kind.UPSERT, "2"));
        run(change("a", Change.Kind.DELTA, "1"));
        Position stored = topics.position();
        byKey.put("a", change("a", Change.Kind.UPSERT, "1"));
        assertThat(run()).containsExactly("t 1");
        // As if that run's receipt had never been stored.
        topics.completed(stored, Optional.empty());

        byKey.put("a", change("a", Change.Kind.UPSERT, "2"));

        assertThat(run(change("a", Change.Kind.DELTA, "2"))).contains("t 2");
    }

    @Test
    void manyDeltasAreAllLookedUpAndFewKeysStayInTheOffset() throws InterruptedException {
        List<String> keys = IntStream.range(0, 210).mapToObj(String::valueOf).toList();
        keys.forEach(key -> byKey.put(key, change(key, Change.Kind.UPSERT, key)));

        assertThat(run(keys.stream()
                        .map(key -> change(key, Change.Kind.DELTA, "0"))
                        .toArray(FeedItem[]::new)))
                .containsAll(keys.stream().map(key -> "t " + key).toList());
        assertThat(topics.position().ahead()).hasSize(10);
    }

    @Test
    void anAnnouncementNeverReplacesTheRecord() throws InterruptedException {
        assertThat(run(change("a", Change.Kind.ANNOUNCEMENT, "1")))
                .singleElement()
                .asString()
                .startsWith("t.changes ");
    }

    @Test
    void aRunWithoutACheckpointMovesNothing() {
        Position before = topics.position();
        when(feed.read(any(), any())).thenReturn(Pulled.of(List.of(change("a", Change.Kind.UPSERT, "1"))));

        assertThatThrownBy(() -> new FeedRun(feed, topics).run(new Start.Now())).hasMessageContaining("checkpoint");
        assertThat(topics.position()).isEqualTo(before);
    }

    private static Change change(String key, Change.Kind kind, String json) {
        return Change.of(key, kind, Json.of(json));
    }

    /** The topic and value of each record but the receipts. */
    private List<String> run(FeedItem... items) throws InterruptedException {
        when(feed.read(any(), any()))
                .thenReturn(Pulled.of(
                        Stream.concat(Stream.of(items), Stream.of(REACHED)).toList()));
        new FeedRun(feed, topics).run(new Start.Now());
        return outlet.take(record -> false).stream()
                .filter(record -> Topics.status(record).isEmpty())
                .map(record -> record.topic() + " " + record.value())
                .toList();
    }
}
