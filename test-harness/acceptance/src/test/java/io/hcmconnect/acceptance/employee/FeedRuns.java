package io.hcmconnect.acceptance.employee;

import io.hcmconnect.engine.client.Changes;
import io.hcmconnect.engine.client.FeedCursor;
import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.tenants.company.MovableClock;
import java.time.Duration;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One feed of {@code Employee} with a Java cursor, which has neither a ledger nor a brake to hide a wrong change. */
final class FeedRuns {
    /** The notices and rejections of the last run. */
    final List<String> remarks = new ArrayList<>();

    private final MovableClock clock;
    private final QueryBuilder query;
    private FeedCursor cursor = FeedCursor.baseline();

    FeedRuns(MovableClock clock, HcmClient client, UnaryOperator<QueryBuilder> definition) {
        this.clock = clock;
        query = definition
                .apply(client.query("Employee"))
                .onNotice(notice -> remarks.add(notice.message()))
                .onRejected(rejected -> remarks.add(rejected.employeeId().orElse("") + ": " + rejected.reason()));
    }

    List<String> run() {
        return run(query::changes);
    }

    List<String> run(String month) {
        YearMonth period = YearMonth.parse(month);
        return run(from -> query.changes(from, new PayPeriod(period.atDay(1), period.atEndOfMonth())));
    }

    /** More than the overlap passes before and after, so that nothing comes twice. */
    private List<String> run(Function<FeedCursor, Changes> open) {
        remarks.clear();
        clock.advance(Duration.ofMinutes(20));
        List<String> briefs = new ArrayList<>();
        try (Changes changes = open.apply(cursor)) {
            changes.forEachRemaining(change -> briefs.add(brief(change)));
            cursor = FeedCursor.parse(changes.cursor().toString());
        } finally {
            clock.advance(Duration.ofMinutes(20));
        }
        return briefs;
    }

    private static String brief(Change change) {
        return Stream.of(
                        Optional.of(change.key()),
                        Optional.of(change.kind()),
                        change.event(),
                        change.effectiveDate(),
                        change.previous(),
                        change.record())
                .flatMap(Optional::stream)
                .map(part -> part.toString().replace("\"", ""))
                .collect(Collectors.joining(" "));
    }
}
