package io.hcmconnect.tenants.successfactors.odata.query;

import io.hcmconnect.tenants.successfactors.odata.schema.ODataFault;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The frozen key lists of {@code paging=snapshot}, and the quota on abandoning them. Thread-safe. */
public final class Snapshots {
    /** First pages of one entity that may be fetched in a row with no later page between them. */
    public static final int UNFOLLOWED_ALLOWED = 5;

    private static final Duration LIFE = Duration.ofMinutes(15);
    private static final Duration BLOCK = Duration.ofMinutes(30);

    private final Clock clock;
    private final Map<String, Snapshot> open = new HashMap<>();
    private final Map<String, List<Instant>> unfollowed = new HashMap<>();
    private final Map<String, Instant> blockedUntil = new HashMap<>();
    private int opened;

    @SuppressWarnings("ArrayRecordComponent") // Never compared, and eight bytes a row.
    private record Snapshot(String entity, String session, long[] references, Instant expiry) {}

    public Snapshots(Clock clock) {
        this.clock = clock;
    }

    /** How many snapshots longer than a page have been taken. */
    public synchronized int opened() {
        return opened;
    }

    /** Loses every open snapshot, as the service's cache now and then does. */
    public synchronized void evict() {
        open.clear();
    }

    synchronized void requireUnblocked(String entity) {
        Instant until = blockedUntil.getOrDefault(entity, Instant.MIN);
        if (clock.instant().isBefore(until)) {
            throw new ODataFault(
                    400,
                    "COE_SNAPSHOT_BAD_REQUEST",
                    "Snapshot pagination of entity " + entity + " is temporarily blocked until " + until
                            + " because too many consecutive requests did not go on to the next page.");
        }
    }

    synchronized String open(String entity, String session, long[] references) {
        Instant now = clock.instant();
        List<Instant> firstPages = unfollowed.computeIfAbsent(entity, name -> new ArrayList<>());
        firstPages.removeIf(at -> at.plus(BLOCK).isBefore(now));
        firstPages.add(now);
        if (firstPages.size() > UNFOLLOWED_ALLOWED) {
            firstPages.clear();
            blockedUntil.put(entity, now.plus(BLOCK));
            requireUnblocked(entity);
        }
        open.values().removeIf(snapshot -> snapshot.expiry().isBefore(now));
        String id = Integer.toString(++opened);
        open.put(id, new Snapshot(entity, session, references, now.plus(LIFE)));
        return id;
    }

    synchronized long[] resume(String id, String session) {
        Snapshot snapshot = open.get(id);
        Instant now = clock.instant();
        if (snapshot == null
                || !snapshot.session().equals(session)
                || snapshot.expiry().isBefore(now)) {
            throw ODataFault.serverFailure(
                    "[SNP]Snapshot lost for current pagination query. Start again from the first page.");
        }
        unfollowed.remove(snapshot.entity());
        open.put(id, new Snapshot(snapshot.entity(), session, snapshot.references(), now.plus(LIFE)));
        return snapshot.references();
    }

    synchronized void close(String id) {
        open.remove(id);
    }
}
