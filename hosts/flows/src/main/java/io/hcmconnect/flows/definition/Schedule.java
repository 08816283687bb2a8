package io.hcmconnect.flows.definition;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.hcmconnect.spi.ConnectorException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/**
 * Five cron fields, read on the wall clock of a zone. A time that daylight saving skips comes an hour later, and one
 * that it repeats comes once.
 */
public final class Schedule {
    private final String cron;
    private final ZoneId zone;
    private final ExecutionTime times;

    private Schedule(String cron, ZoneId zone, ExecutionTime times) {
        this.cron = cron;
        this.zone = zone;
        this.times = times;
    }

    /** @throws ConnectorException of kind {@code INVALID} */
    public static Schedule parse(String cron, ZoneId zone) {
        try {
            CronParser parser = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));
            Schedule schedule = new Schedule(cron, zone, ExecutionTime.forCron(parser.parse(cron)));
            schedule.next(Instant.EPOCH);
            return schedule;
        } catch (IllegalArgumentException e) {
            throw ConnectorException.invalid(
                    "write minute, hour, day, month and weekday, such as \"30 6 * * 1-5\". " + e.getMessage());
        }
    }

    /** The first time that is later than the given one. */
    public Instant next(Instant after) {
        // Starting early finds a skipped time that has been moved past 'after'.
        ZonedDateTime wallClock =
                LocalDateTime.ofInstant(after, zone).minusHours(2).atZone(ZoneOffset.UTC);
        while (true) {
            wallClock = times.nextExecution(wallClock)
                    .orElseThrow(() -> ConnectorException.invalid("no day matches this schedule."));
            Instant moment = wallClock.toLocalDateTime().atZone(zone).toInstant();
            if (moment.isAfter(after)) {
                return moment;
            }
        }
    }

    @Override
    public String toString() {
        return cron;
    }
}
