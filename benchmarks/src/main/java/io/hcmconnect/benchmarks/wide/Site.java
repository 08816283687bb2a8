package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The folder in which a trial runs, laid out as {@code hcm serve} expects. It is also the SFTP account's folder.
 *
 * @param workers the size of the company that the trial reads
 */
record Site(Path folder, int workers) {
    /** Of the flow, and of the feed in the state file. */
    static final String NAME = "trial";

    static final String CONNECTION = "connection.yaml";
    static final String SFTP = "sftp.yaml";
    static final String INPUT = "in/rows.csv";
    static final String OUTPUT = "out/result.txt";

    Path connection() {
        return folder.resolve(CONNECTION);
    }

    Path flow() {
        return folder.resolve(NAME + ".yaml");
    }

    Path input() {
        return folder.resolve(INPUT);
    }

    Path output() {
        return folder.resolve(OUTPUT);
    }

    Path state() {
        return folder.resolve(".hcm/state.db");
    }

    /** Where {@link Tenants} leaves the connection file of a service. */
    Path published(Service service) {
        return folder.resolve("tenants").resolve(service + "-" + workers + ".yaml");
    }

    /** Removes what the last trial left, and lays out the files of the next. */
    void prepare(Job job) throws IOException {
        Bench.delete(state().resolveSibling(""));
        Files.createDirectories(state().resolveSibling(""));
        prepareNext(job);
    }

    /** The same for a job that goes on from the last one's state. */
    void prepareNext(Job job) throws IOException {
        Files.createDirectories(folder.resolve("in"));
        Files.createDirectories(folder.resolve("out"));
        Files.deleteIfExists(output());
        if (job.service() != Service.NONE) {
            Files.write(connection(), Files.readAllBytes(published(job.service())));
        }
        if (!job.flow().isEmpty()) {
            Files.writeString(flow(), "name: " + NAME + "\n" + job.flow());
        }
        Files.writeString(input(), job.input(workers));
    }

    Receipt lastRun() {
        try (StateStore store = StateStore.open(state())) {
            return store.runs(NAME, Long.MAX_VALUE, 1).get(0);
        }
    }

    long outputLines() throws IOException {
        try (Stream<String> lines = Files.lines(output())) {
            return lines.count();
        }
    }
}
