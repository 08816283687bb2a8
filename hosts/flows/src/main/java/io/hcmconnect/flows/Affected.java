package io.hcmconnect.flows;

import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The first few records of each kind that a run would touch, named as receipts name them.
 *
 * @param leftOut those that the last full export had and this one lacks, whom its reader takes for leavers
 */
public record Affected(
        List<String> created,
        List<String> updated,
        List<String> deleted,
        List<String> held,
        List<String> leftOut,
        long leftOutCount) {
    private static final int NAMED = 30;

    /** Gathers them during a rehearsal, and passes on what its listener must hear. */
    static final class Gatherer implements RunListener {
        private final RunListener listener;
        private final List<String> created = new ArrayList<>();
        private final List<String> updated = new ArrayList<>();
        private final List<String> deleted = new ArrayList<>();
        private final List<String> held = new ArrayList<>();
        private final List<String> leftOut = new ArrayList<>();
        private final Set<String> parked = new HashSet<>();
        private Optional<String> firstBad = Optional.empty();
        private long bad;
        private long offered;
        private long leftOutCount;
        private boolean anotherTarget;

        Gatherer(RunListener listener) {
            this.listener = listener;
        }

        void sent(OutgoingChange outgoing) {
            offered++;
            Change change = outgoing.change();
            boolean known = outgoing.surelyInTarget() || change.kind() == Change.Kind.DELTA;
            add(
                    change.kind() == Change.Kind.DELETE ? deleted : known ? updated : created,
                    RecordKey.name(change.key(), change.employeeId()));
        }

        /** How many changes the target was given, whether or not it would take them. */
        long offered() {
            return offered;
        }

        /** The affected records, without those that the target then refused. */
        Affected affected() {
            return new Affected(
                    taken(created),
                    taken(updated),
                    taken(deleted),
                    List.copyOf(held),
                    List.copyOf(leftOut),
                    leftOutCount);
        }

        /** Such as "2 records are bad. The first is 0042: pay is missing." */
        Optional<String> badRecords() {
            return firstBad.map(first -> bad == 1
                    ? "One record is bad, " + first
                    : String.format(Locale.ROOT, "%,d records are bad. The first is %s", bad, first));
        }

        boolean isAnotherTarget() {
            return anotherTarget;
        }

        @Override
        public void anotherTarget() {
            anotherTarget = true;
        }

        @Override
        public void leftOut(String name) {
            leftOutCount++;
            add(leftOut, name);
        }

        @Override
        public void held(String name) {
            add(held, name);
        }

        @Override
        public void parked(Rejected record) {
            String name = RecordKey.name(record.key().orElse(""), record.employeeId());
            if (Stream.of(created, updated, deleted).anyMatch(some -> some.contains(name))) {
                parked.add(name);
            }
            noteBad(name, record.reason());
            listener.parked(record);
        }

        @Override
        public void unknownId(String id) {
            noteBad(id, "The source has nobody with this ID.");
            listener.unknownId(id);
        }

        @Override
        public void notice(Notice notice) {
            listener.notice(notice);
        }

        @Override
        public void remark(String line) {
            listener.remark(line);
        }

        @Override
        public void progress(long read, OptionalLong expected) {
            listener.progress(read, expected);
        }

        @Override
        public void ended(Receipt receipt) {
            listener.ended(receipt);
        }

        private void noteBad(String name, String reason) {
            bad++;
            firstBad = firstBad.or(() -> Optional.of(name + ": " + reason));
        }

        private List<String> taken(List<String> some) {
            return some.stream().filter(name -> !parked.contains(name)).toList();
        }

        private static void add(List<String> some, String name) {
            if (some.size() < NAMED && !some.contains(name)) {
                some.add(name);
            }
        }
    }
}
