package io.hcmconnect.engine.employee.changes;

import io.hcmconnect.engine.employee.EmployeeField;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which day it is for each employee. It is the service's for somebody whose time zone is empty or unknown to Java. */
record OwnDays(EmployeeRows rows, EmployeeHistory history) {
    private static final String TIME_ZONE = EmployeeField.TIME_ZONE.fieldName();
    private static final Set<String> ZONES = ZoneId.getAvailableZoneIds();

    /** The day that has begun everywhere. */
    static LocalDate earliest(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneOffset.ofHours(-12));
    }

    /** The day that has begun somewhere. */
    static LocalDate latest(Instant moment) {
        return LocalDate.ofInstant(moment, ZoneOffset.ofHours(14));
    }

    /**
     * The zone is that of the day which has begun everywhere. With a later day's, somebody who moves from Tokyo to Los
     * Angeles would reach the day of the move, fall back to the day before, and reach it again.
     */
    Function<String, LocalDate> at(Instant moment, List<String> employeeIds, Instant knownAt) {
        return daysAt(moment, known(zoneNames(moment, employeeIds, knownAt)));
    }

    /** Which day a run at an earlier moment took it to be. A rescind or a back-dated move may have changed the zone since. */
    Function<String, LocalDate> formerlyAt(Instant then, List<String> employeeIds, Instant now) {
        Map<String, ZoneId> zones = new HashMap<>(known(zoneNames(then, employeeIds, now)));
        if (!employeeIds.isEmpty() && history.whyNoPast().isEmpty()) {
            zones.putAll(known(history.formerZones(employeeIds, earliest(then), then)
                    .orElseGet(() -> zoneNames(then, employeeIds, then))));
        }
        return daysAt(then, zones);
    }

    private Function<String, LocalDate> daysAt(Instant moment, Map<String, ZoneId> zones) {
        return id -> LocalDate.ofInstant(moment, zones.getOrDefault(id, history.zone()));
    }

    private Map<String, String> zoneNames(Instant moment, List<String> employeeIds, Instant knownAt) {
        // Whoever is unreadable here is so in the read of their row too, and is rejected there.
        return rows
                .read(List.of(TIME_ZONE), earliest(moment), employeeIds, knownAt, new HashMap<>())
                .entrySet()
                .stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, row -> row.getValue().path(TIME_ZONE).asText()));
    }

    private static Map<String, ZoneId> known(Map<String, String> zoneNames) {
        return zoneNames.entrySet().stream()
                .filter(zone -> ZONES.contains(zone.getValue()))
                .collect(Collectors.toMap(Map.Entry::getKey, zone -> ZoneId.of(zone.getValue())));
    }
}
