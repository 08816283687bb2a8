package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Orders;
import io.hcmconnect.benchmarks.rig.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Times trials, with the tenants in one process and the warm interfaces in another. */
final class Trials implements AutoCloseable {
    private static final int ATTEMPTS = 5;
    private static final String CLASS_DATA = "program.jsa";

    private final Bench bench;
    private final String classPath;
    private final Server tenants;
    private final Server warm;

    Trials(Bench bench, int small, int large) throws IOException {
        this.bench = bench;
        String hosts = bench.root().resolve("benchmarks/target/hosts") + File.separator + "*";
        classPath = System.getProperty("java.class.path") + File.pathSeparator + hosts;
        Path archives = bench.root().resolve("hosts/cli/target/hcm/connectors");
        tenants = Server.start(bench.java(Tenants.class, "-cp", classPath).with(small, large));
        warm = Server.start(bench.java(Trial.class, "-cp", classPath, "-Dhcm.connectors=" + archives));
    }

    /** Fills the caches on disk, and gives the Java program a class-data archive, as {@code hcm} has one. */
    void prepareProcesses(Feature feature, int workers) throws Exception {
        seconds(feature, Way.HCM, workers);
        new Site(bench.file(""), workers).prepare(feature.job());
        bench.java(Trial.class, "-cp", classPath, "-XX:ArchiveClassesAtExit=" + CLASS_DATA)
                .with(Way.PROGRAM, feature, workers, Trial.Stage.TIMED)
                .run();
    }

    /**
     * The time of a trial in which every reply was a recorded one.
     *
     * @throws IllegalStateException if it did not handle the right number of records
     */
    double seconds(Feature feature, Way way, int workers) throws Exception {
        Site site = new Site(bench.file(""), workers);
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            takeTraffic();
            site.prepare(feature.job());
            if (feature.job().groundwork().isPresent()) {
                run(feature, way, site, Trial.Stage.GROUNDWORK);
                Files.delete(site.output());
            }
            double seconds = run(feature, way, site, Trial.Stage.TIMED);
            Traffic traffic = takeTraffic();
            long count = feature.job().count(site, traffic.rows());
            if (count != feature.records(workers)) {
                throw new IllegalStateException(
                        "%s by %s handled %d records of %d.".formatted(feature, way, count, feature.records(workers)));
            } else if (traffic.unrecorded() == 0) {
                return seconds;
            }
        }
        throw new IllegalStateException("%s by %s keeps sending requests that are new.".formatted(feature, way));
    }

    private double run(Feature feature, Way way, Site site, Trial.Stage stage) throws Exception {
        if (way == Way.HCM) {
            return Trial.seconds(stage.of(feature), new CommandHost(bench, site));
        } else if (way == Way.PROGRAM) {
            return bench.java(Trial.class, "-cp", classPath, "-Xshare:on", "-XX:SharedArchiveFile=" + CLASS_DATA)
                    .with(way, feature, site.workers(), stage)
                    .run()
                    .wall();
        }
        return Orders.give(warm, way + " " + feature + " " + site.workers() + " " + stage);
    }

    private record Traffic(long unrecorded, long rows) {}

    private Traffic takeTraffic() throws IOException, InterruptedException {
        tenants.tell("");
        String[] counts = tenants.await("^Traffic: (.+)").split(" ", -1);
        return new Traffic(Long.parseLong(counts[0]), Long.parseLong(counts[1]));
    }

    @Override
    public void close() {
        try (tenants) {
            warm.close();
        }
    }
}
