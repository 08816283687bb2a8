package io.hcmconnect.benchmarks.wide;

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
        return folder.resolve("state.db");
    }

    /** Where {@link Tenants} leaves the connection file of a service. */
    Path published(Service service) {
        return folder.resolve("tenants").resolve(service + "-" + workers + ".yaml");
    }

    /** Removes what the last trial left, and lays out the files of the next. */
    void prepare(Job job) throws IOException {
        Files.createDirectories(folder.resolve("in"));
        Files.createDirectories(folder.resolve("out"));
        Files.deleteIfExists(output());
        Files.deleteIfExists(state());
        Files.write(connection(), Files.readAllBytes(published(job.service())));
        if (!job.flow().isEmpty()) {
            Files.writeString(flow(), "name: " + NAME + "\n" + job.flow());
        }
        Files.writeString(input(), job.input(workers));
    }

    long outputLines() throws IOException {
        try (Stream<String> lines = Files.lines(output())) {
            return lines.count();
        }
    }
}
