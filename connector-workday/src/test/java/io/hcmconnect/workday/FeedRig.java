package io.hcmconnect.workday;

import io.hcmconnect.engine.client.Changes;
import io.hcmconnect.engine.client.FeedCursor;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A tenant whose clock a test moves, and a feed that keeps its cursor as text between runs. */
abstract class FeedRig {
    /** Steady workers of the generated company. */
    static final int ANN = 14;

    static final int BOB = 15;
    static final int CY = 16;

    /** 10:00 in Pacific time. */
    final MovableClock clock = MovableClock.at("2019-04-30T17:00:00Z");

    final LocalDate today = LocalDate.of(2019, 4, 30);
    final Company company = Company.of(20, 1, clock);
    final WorkdayTenant tenant = WorkdayTenant.start(company);
    final WorkdayClient client = Tenants.client(tenant);

    QueryBuilder query = client.query("Get_Workers").select("jobTitle", "active");
    Change.Event[] events = {};
    String cursor = FeedCursor.baseline().toString();

    @AfterEach
    void stop() {
        client.close();
        tenant.close();
    }

    List<Change> run() {
        try (Changes changes = query.changes(FeedCursor.parse(cursor), events)) {
            List<Change> all = changes.toList();
            cursor = changes.cursor().toString();
            return all;
        }
    }

    List<Change> runFromNow() {
        cursor = FeedCursor.now().toString();
        return run();
    }

    /** Runs at 10:00 Pacific on a day that is counted from the first. */
    List<Change> runOnDay(int day) {
        clock.set(Instant.parse("2019-04-30T17:00:00Z").plus(Duration.ofDays(day)));
        return run();
    }

    Feed feed(Query watched) {
        return client.connection().changes().orElseThrow().open(FeedRequest.of(watched));
    }

    Editor edit() {
        clock.advance(Duration.ofSeconds(1));
        return company.edit();
    }

    Fact.Job job(int worker) {
        return Objects.requireNonNull(company.worker(worker, today.plusYears(1)).job());
    }

    Transaction retitle(int worker, LocalDate effective, String title) {
        return edit().change(worker, effective, job(worker).withTitle(title));
    }

    String wid(int worker) {
        return identity(worker).wid();
    }

    Identity identity(int worker) {
        return company.history(worker).orElseThrow().identity();
    }

    /** Such as {@code UPSERT HIRE 2019-05-03 {"active":true}}, with single quotes. */
    List<String> about(int worker, List<Change> changes) {
        return changes.stream()
                .filter(change -> change.key().equals(wid(worker)))
                .map(change -> Stream.of(
                                Optional.of(change.kind()), change.event(), change.effectiveDate(), change.record())
                        .flatMap(Optional::stream)
                        .map(part -> part.toString().replace('"', '\''))
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
