package io.hcmconnect.acceptance.delivery;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** The kinds of flow. For each, a seed chooses a source and a target that go with it. */
enum FlowKind {
    FEED,
    QUERY_WITH_DELETES,
    QUERY_WITHOUT_DELETES,
    WINDOW,
    ONCE,
    FILE_WITH_KEY,
    FILE_WITHOUT_KEY,
    FULL_EXPORT,
    DELTAS;

    Blueprint choose(World world, KillSwitch killSwitch) {
        ZoneId zone = ZoneId.of(world.pick("UTC", "America/Los_Angeles", "Europe/Berlin"));
        boolean feed = this == FEED || this == DELTAS || (this == ONCE && world.oneIn(2));
        Source source =
                source(world, feed, world.company.startDay().atStartOfDay(zone).toInstant());
        boolean deletes = this == QUERY_WITH_DELETES || ((this == FEED || this == FILE_WITH_KEY) && !world.oneIn(4));
        Blueprint.Deletes either = world.pick(Blueprint.Deletes.REMOVE, Blueprint.Deletes.DISABLE);
        Receiver receiver;
        if (source instanceof CompoundEmployees compound) {
            Dialect changes = Dialect.changesOf(compound);
            receiver = world.oneIn(2)
                    ? new RestService(world, killSwitch, "POST", changes)
                    : new FileCollector(world, false, "jsonl", changes);
        } else {
            int sort = this == FULL_EXPORT ? 0 : world.random.nextInt(7);
            receiver = switch (sort) {
                case 0 -> new FileCollector(world, this == FULL_EXPORT, world.pick("csv", "jsonl"), Dialect.ROWS);
                case 1, 2 -> new CostCentres(world, killSwitch, sort == 1);
                default -> new RestService(world, killSwitch, world.pick("PUT", "PUT", "PATCH", "POST"), Dialect.ROWS);
            };
            // Neither a file nor a purge can remove a row.
            either = sort <= 1 ? Blueprint.Deletes.DISABLE : either;
        }
        boolean skipsUnchanged = this != FULL_EXPORT
                && (feed || this == WINDOW || this == ONCE || receiver.takesWholeRuns() || !world.oneIn(4));
        Blueprint.Orphans orphans = world.pick(Blueprint.Orphans.values());
        if (orphans == Blueprint.Orphans.DELETE && !(receiver.deletesOrphans() && source.hasKeys())) {
            orphans = Blueprint.Orphans.UNSTATED;
        }
        either = orphans == Blueprint.Orphans.DELETE && world.oneIn(2) ? Blueprint.Deletes.DELETE : either;
        return new Blueprint(
                this,
                source,
                feed,
                receiver,
                deletes ? either : Blueprint.Deletes.UNSTATED,
                orphans,
                skipsUnchanged,
                world.oneIn(3),
                zone);
    }

    private Source source(World world, boolean feed, Instant firstWindow) {
        return switch (this) {
            case FEED, QUERY_WITH_DELETES, QUERY_WITHOUT_DELETES, ONCE, FULL_EXPORT ->
                world.oneIn(3)
                        ? new SuccessFactorsUsers(world, feed, Optional.empty())
                        : new WorkdayWorkers(world, feed);
            case WINDOW ->
                world.oneIn(2)
                        ? new SuccessFactorsUsers(world, false, Optional.of(firstWindow))
                        : new WorkdayReport(world, firstWindow);
            case FILE_WITH_KEY, FILE_WITHOUT_KEY -> new StaffFile(world, this == FILE_WITH_KEY);
            case DELTAS -> new CompoundEmployees(world);
        };
    }
}
