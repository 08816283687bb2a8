package io.hcmconnect.engine.changes;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.paging.Pulled;
import io.hcmconnect.spi.result.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ChainTest {
    @Test
    void batchesHoldEachKeyOnceAndAreReadOnlyWhenNeeded() {
        List<List<String>> asked = new ArrayList<>();
        Results<String> read = Chain.inBatches(Pulled.of(List.of("a", "b", "a", "c", "b")), 2, batch -> {
            asked.add(batch);
            return Pulled.of(batch);
        });

        assertThat(List.of(read.next(), read.next())).isEqualTo(List.of("a", "b"));
        assertThat(asked).hasSize(1);
        assertThat(read.toList()).containsExactly("c");
    }

    @Test
    void whatResultsNeedIsClosedEvenIfTheyAreNeverRead() {
        AtomicInteger closed = new AtomicInteger();

        Chain.closing(closed::incrementAndGet, () -> Pulled.of(List.of("a"))).close();

        assertThat(closed).hasValue(1);
    }
}
