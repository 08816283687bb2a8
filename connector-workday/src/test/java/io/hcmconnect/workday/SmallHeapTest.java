package io.hcmconnect.workday;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Run with {@code mvn test -Pbenchmark}, which limits the heap. The tenant shares it. */
@Tag("benchmark")
class SmallHeapTest {
    @BeforeAll
    static void theHeapIsSmall() {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(128L << 20);
    }

    private static LongSummaryStatistics sizes(int workers, Function<WorkdayClient, QueryBuilder> query) {
        long start = System.nanoTime();
        try (WorkdayTenant tenant = WorkdayTenant.start(Company.of(workers), ServerOptions.DEFAULT.withoutGzip());
                WorkdayClient workday = Tenants.client(tenant);
                Stream<Document> records = query.apply(workday).stream()) {
            var sizes = records.mapToLong(record -> record.json().size()).summaryStatistics();
            System.out.printf(
                    "%,d records, %,d MB of JSON, %d s%n",
                    sizes.getCount(), sizes.getSum() / 1_000_000, (System.nanoTime() - start) / 1_000_000_000);
            return sizes;
        }
    }

    /** The XML is larger than the JSON that is counted. */
    @Test
    void aGigabyteReportStreams() {
        var sizes = sizes(10, workday -> workday.query("report:ISU_Sync/Ledger").where("Rows = 10000000"));

        assertThat(sizes.getCount()).isEqualTo(10_000_000);
        assertThat(sizes.getSum()).isGreaterThan(1_000_000_000);
    }

    @Test
    void twoHundredThousandWorkersStream() {
        assertThat(sizes(200_000, workday -> workday.query("Get_Workers")).getCount())
                .isEqualTo(200_000);
    }
}
