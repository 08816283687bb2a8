package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.table.Format;
import io.hcmconnect.spi.write.WriteRequest.Action;
import io.hcmconnect.sync.state.Receipt;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A piece of work, described apart from the interface that does it. */
interface Job {
    Service service();

    /** The interfaces that offer it. */
    Set<Way> ways();

    void runOn(Host host) throws Exception;

    /**
     * How many records a finished trial handled, by what it left behind.
     *
     * @param rowsSent how many written rows reached the tenant
     */
    long count(Site site, long rowsSent) throws IOException;

    /** The same work as the keys of a flow file, where an interface needs that. */
    default String flow() {
        return "";
    }

    /** The text of {@link Site#input}. */
    default String input(int workers) {
        return "";
    }

    /** What must have run before, untimed. */
    default Optional<Job> groundwork() {
        return Optional.empty();
    }

    /** What makes a file that this job reads, untimed and once for each size. */
    default Optional<Job> supplier() {
        return Optional.empty();
    }

    /** Starts or makes whatever else a trial needs in the suite's folder, untimed. */
    default AutoCloseable surround(Bench bench) throws IOException, InterruptedException {
        return () -> {};
    }

    /** @param clauses {@code select}, {@code join} and {@code picklists}, which every interface calls so */
    record Read(Service service, String object, Map<String, String> clauses, Format format) implements Job {
        @Override
        public Set<Way> ways() {
            return format == Format.JSONL ? EnumSet.allOf(Way.class) : EnumSet.of(Way.JAVA, Way.PROGRAM, Way.HCM);
        }

        @Override
        public void runOn(Host host) throws Exception {
            host.read(this);
        }

        @Override
        public long count(Site site, long rowsSent) throws IOException {
            int frame = switch (format) {
                case JSONL -> 0;
                case CSV -> 1;
                case TABLE -> 2;
                case XML -> 3;
                case FIXED, XLSX -> throw new IllegalArgumentException("No job counts the records of " + format + ".");
            };
            return site.outputLines() - frame;
        }
    }

    /** One run of a feed. */
    record Watch(Service service, String object, String select, Kind kind) implements Job {

        /**
         * Every tenth worker is edited after this, and nothing else happens. It lies in last month, since SuccessFactors
         * keeps what it held for only three.
         */
        static Instant beforeEdits() {
            return YearMonth.now(ZoneOffset.UTC)
                    .minusMonths(1)
                    .atDay(15)
                    .atTime(17, 0)
                    .toInstant(ZoneOffset.UTC);
        }

        enum Kind {
            BASELINE,
            EDITS,
            RECONCILIATION,
            /** A task of Kafka Connect starts, loads the ledger from its topic, and finds no change. */
            RESTART
        }

        Optional<Instant> since() {
            return kind == Kind.EDITS ? Optional.of(beforeEdits()) : Optional.empty();
        }

        boolean reconciles() {
            return kind == Kind.RECONCILIATION;
        }

        @Override
        public Set<Way> ways() {
            return switch (kind) {
                case BASELINE, EDITS -> EnumSet.allOf(Way.class);
                case RECONCILIATION -> EnumSet.complementOf(EnumSet.of(Way.KAFKA));
                case RESTART -> EnumSet.of(Way.KAFKA);
            };
        }

        @Override
        public void runOn(Host host) throws Exception {
            host.watch(this);
        }

        @Override
        public long count(Site site, long rowsSent) throws IOException {
            if (!reconciles()) {
                return kind == Kind.RESTART ? site.workers() - site.outputLines() : site.outputLines();
            }
            Receipt last = site.lastRun();
            return last.kind() == Receipt.Kind.RECONCILIATION ? last.counts().unchanged() : 0;
        }

        @Override
        public String flow() {
            return """
                    source: {connection: %s, object: %s, select: [%s], changes: %s}
                    target: {file: %s, format: jsonl}
                    """.formatted(
                            Site.CONNECTION,
                            object,
                            select,
                            since().map(moment -> "{since: '" + moment + "'}").orElse("true"),
                            Site.OUTPUT);
        }

        @Override
        public Optional<Job> groundwork() {
            return reconciles() || kind == Kind.RESTART
                    ? Optional.of(new Watch(service, object, select, Kind.BASELINE))
                    : Optional.empty();
        }
    }

    /**
     * Loads a CSV file of cost centres, one for every so many workers.
     *
     * @param inFlow whether a flow does it, which also keeps a ledger. The HTTP API has no other way to write.
     */
    record Write(Action action, int workersPerRow, boolean inFlow) implements Job {
        static final String OBJECT = "FOCostCenter";

        /** Stands once in each row that is sent. */
        static final String KEY = "\"externalCode\"";

        @Override
        public Service service() {
            return Service.SUCCESSFACTORS;
        }

        @Override
        public Set<Way> ways() {
            return inFlow ? Way.WITH_FLOWS : EnumSet.of(Way.JAVA, Way.CAMEL, Way.PROGRAM, Way.HCM);
        }

        @Override
        public void runOn(Host host) throws Exception {
            if (inFlow) {
                host.runFlow();
            } else {
                host.write(this);
            }
        }

        @Override
        public long count(Site site, long rowsSent) {
            return rowsSent;
        }

        @Override
        public String flow() {
            return """
                    source: {file: %s, columns: {externalCode: text, startDate: date, name: text, status: text}}
                    target: {connection: %s, object: %s, action: %s}
                    """.formatted(Site.INPUT, Site.CONNECTION, OBJECT, ChangeJson.label(action));
        }

        @Override
        public String input(int workers) {
            return costCentres(action.name(), workers / workersPerRow);
        }
    }

    /** A flow that writes a CSV file. It may read {@link Site#input}, which has a cost centre for each worker. */
    record Run(Service service, String flow) implements Job {

        @Override
        public Set<Way> ways() {
            return Way.WITH_FLOWS;
        }

        @Override
        public void runOn(Host host) throws Exception {
            host.runFlow();
        }

        @Override
        public long count(Site site, long rowsSent) throws IOException {
            return site.outputLines() - 1;
        }

        @Override
        public String input(int workers) {
            return costCentres("", workers);
        }
    }

    /** Lists the fields of the entity that leads to all others. */
    record Describe() implements Job {
        @Override
        public Service service() {
            return Service.HUGE_SCHEMA;
        }

        @Override
        public Set<Way> ways() {
            return Way.WITH_FLOWS;
        }

        @Override
        public void runOn(Host host) throws Exception {
            host.describe(HugeSchema.HUB);
        }

        @Override
        public long count(Site site, long rowsSent) throws IOException {
            return HugeSchema.NAVIGATION
                    .matcher(Files.readString(site.output()))
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .count();
        }
    }

    static String costCentres(String prefix, int rows) {
        return IntStream.range(0, rows)
                .mapToObj(row ->
                        "%s%06d,2026-01-%02d,\"Research, site %d\",A\n".formatted(prefix, row, 1 + row % 28, row))
                .collect(Collectors.joining("", "externalCode,startDate,name,status\n", ""));
    }
}
