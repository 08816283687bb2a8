package io.hcmconnect.cli.write;

import io.hcmconnect.cli.command.ExitCode;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.output.ProgressLine;
import io.hcmconnect.cli.output.ReadReport;
import io.hcmconnect.engine.spill.Codec;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.DiskSort;
import io.hcmconnect.formats.input.InputTable;
import io.hcmconnect.formats.input.RejectedRowWriter;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.spi.write.Outcome;
import io.hcmconnect.spi.write.Outcome.Status;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Follows one write to its end, and then names and saves the rows that were not applied, in the input's order. */
final class WriteReport {
    private static final int MAX_NAMED = 50;

    private record Failure(long index, Json row, String reason) {
        static final Codec<Failure> CODEC = Codecs.entry(Codecs.LONG, Codecs.entry(Codecs.JSON, Codecs.TEXT))
                .map(
                        stored -> new Failure(
                                stored.getKey(),
                                stored.getValue().getKey(),
                                stored.getValue().getValue()),
                        failure -> Map.entry(failure.index(), Map.entry(failure.row(), failure.reason())));
    }

    private final Terminal terminal;
    private final InputTable table;
    private final RejectsFile rejects;
    private final Map<Status, Long> counts = new EnumMap<>(Map.of(Status.APPLIED, 0L));
    private final long started = System.nanoTime();
    private final BitSet applied = new BitSet();
    private long failed;

    WriteReport(Terminal terminal, InputTable table, RejectsFile rejects) {
        this.terminal = terminal;
        this.table = table;
        this.rejects = rejects;
    }

    /** A failure of the service is thrown once the rows that it left unwritten are saved. */
    ExitCode follow(Results<Outcome> outcomes, Connection connection) {
        try (DiskSort<Failure, Long> failures =
                new DiskSort<>(Failure.CODEC, Failure::index, Comparator.naturalOrder())) {
            try (outcomes;
                    ProgressLine progress = new ProgressLine(terminal, terminal.errIsScreen())) {
                for (long done = 1; outcomes.hasNext(); done++) {
                    take(outcomes.next(), failures);
                    progress.update(done, OptionalLong.of(table.size()));
                }
            } finally {
                // After Ctrl-C these rows matter most, and an interrupted thread cannot use files.
                boolean interrupted = Thread.interrupted();
                try {
                    save(failures);
                } finally {
                    terminal.tell(summary(connection));
                    if (interrupted) {
                        Thread.currentThread().interrupt();
                    }
                }
            }
        }
        return failed == 0 ? ExitCode.COMPLETE : ExitCode.SOME_REJECTED;
    }

    private void take(Outcome outcome, DiskSort<Failure, Long> failures) {
        counts.merge(outcome.status(), 1L, Long::sum);
        if (outcome.unfinished()) {
            failed++;
            failures.add(new Failure(outcome.index(), outcome.row(), "unfinished: " + outcome.message()));
        } else if (outcome.status() == Status.APPLIED) {
            applied.set(Math.toIntExact(outcome.index()));
        } else {
            failed++;
            failures.add(
                    new Failure(outcome.index(), outcome.row(), words(outcome.status()) + ": " + outcome.message()));
        }
    }

    private void save(DiskSort<Failure, Long> failures) {
        if (failed == 0) {
            return;
        }
        try {
            save(failures.sorted());
        } catch (ConnectorException e) {
            // Some of the rows would pass for all of them.
            rejects.discard();
            terminal.tell("These lines were not applied, or may not have been: " + linesNotApplied());
            throw e;
        }
    }

    private String linesNotApplied() {
        StringJoiner ranges = new StringJoiner(", ");
        int rows = Math.toIntExact(table.size());
        try (RowLineFinder lines = new RowLineFinder(table)) {
            int first = applied.nextClearBit(0);
            while (first < rows) {
                int next = applied.nextSetBit(first);
                int last = (next < 0 ? rows : next) - 1;
                ranges.add(lines.of(first) + (last > first ? "-" + lines.of(last) : ""));
                first = applied.nextClearBit(last + 1);
            }
        }
        return ranges.toString();
    }

    private void save(Iterator<Failure> failures) {
        Map<Long, String> named = new LinkedHashMap<>();
        rejects.write(out -> {
            try (RejectedRowWriter file = table.writer(out)) {
                while (failures.hasNext()) {
                    Failure failure = failures.next();
                    file.write(failure.row(), failure.reason());
                    if (named.size() < MAX_NAMED) {
                        named.put(failure.index(), failure.reason());
                    }
                }
            }
        });
        try (RowLineFinder lines = new RowLineFinder(table)) {
            named.forEach((index, reason) -> terminal.tell("Line " + lines.of(index) + ", " + reason));
        }
        terminal.tell(
                "%s to load again, with the reasons: %s".formatted(ReadReport.count(failed, "row"), rejects.path()));
        if (table.hasVendorLayout()) {
            terminal.tell("That is CSV with titles, so load it without widths, header and trailer.");
        }
    }

    private String summary(Connection connection) {
        return String.format(
                Locale.ROOT,
                "%s: %s in %.1f s, %s.",
                ReadReport.count(table.size(), "row"),
                counts.entrySet().stream()
                        .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), words(count.getKey())))
                        .collect(Collectors.joining(", ")),
                (System.nanoTime() - started) / 1e9,
                ReadReport.count(connection.requestCount(), "request"));
    }

    private static String words(Status status) {
        return status.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
