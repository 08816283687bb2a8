package io.hcmconnect.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.sync.state.Receipt;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class OldReceiptsTest extends OnAFeed {
    private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");

    @Test
    void theyGoButForTheFirstTheLatestAndThoseThatShowTheFeedsHealth() {
        for (int run = 1; run <= 4; run++) {
            run(onDay(0));
        }
        for (int run = 5; run <= 110; run++) {
            onDay(399).retry(replica.stream(), TRIGGER);
        }
        assertThat(kept()).hasSize(110);

        onDay(401).retry(replica.stream(), TRIGGER);
        assertThat(kept()).hasSize(110).endsWith(5L, 4L, 3L, 1L);

        onDay(5000).retry(replica.stream(), TRIGGER);
        assertThat(kept()).hasSize(103).startsWith(112L).endsWith(13L, 4L, 3L, 1L);
        assertThat(store.firstRun(NAME)).contains(START);
        assertThat(store.lastAdvance(NAME).map(Receipt::run)).contains(4L);
    }

    private Sync onDay(int day) {
        return sync().clock(Clock.fixed(START.plus(Duration.ofDays(day)), ZoneOffset.UTC));
    }

    private List<Long> kept() {
        return store.runs(NAME, Long.MAX_VALUE, 1000).stream().map(Receipt::run).toList();
    }
}
