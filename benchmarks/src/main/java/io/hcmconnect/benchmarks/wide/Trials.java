package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import io.hcmconnect.benchmarks.rig.Orders;
import io.hcmconnect.benchmarks.rig.Server;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Times trials, with the tenants in one process and the warm interfaces in another. */
final class Trials implements AutoCloseable {
    /** A read that is closed early has read ahead, and gets a page further each time that its replies are recorded ones. */
    private static final int ATTEMPTS = 20;

    private final Bench bench;
    private final String classPath;
    private final Server tenants;
    private final Server warm;
    private String supplied = "";

    Trials(Bench bench, List<Feature> features, int small, int large) throws IOException {
        this.bench = bench;
        String hosts = bench.root().resolve("benchmarks/target/hosts") + File.separator + "*";
        classPath = System.getProperty("java.class.path") + File.pathSeparator + hosts;
        Path archives = bench.root().resolve("hosts/cli/target/hcm/connectors");
        tenants = Server.start(bench.java(Tenants.class, "-cp", classPath)
                .with(small, large)
                .with(features.stream()
                        .map(feature -> feature.job().service())
                        .distinct()
                        .toArray()));
        warm = Server.start(bench.java(Trial.class, "-cp", classPath, "-Dhcm.connectors=" + archives));
    }

    /** A Java program gets a class-data archive, as {@code hcm} has one, from a trial of its own. */
    private Command program(String archive) {
        return Files.exists(bench.file(archive))
                ? bench.java(Trial.class, "-cp", classPath, "-Xshare:on", "-XX:SharedArchiveFile=" + archive)
                : bench.java(Trial.class, "-cp", classPath, "-XX:ArchiveClassesAtExit=" + archive);
    }

    /**
     * The time of a trial in which every reply was a recorded one.
     *
     * @throws IllegalStateException if it did not handle the right number of records
     */
    double seconds(Feature feature, Way way, int workers) throws Exception {
        Site site = new Site(bench.file(""), workers);
        if (feature.job().supplier().isPresent() && !supplied.equals(feature + " " + workers)) {
            runAfresh(feature, Way.JAVA, site, Trial.Stage.SUPPLY);
            supplied = feature + " " + workers;
        }
        if (way == Way.PROGRAM && Files.notExists(bench.file(archive(feature)))) {
            runAfresh(feature, way, site, Trial.Stage.TIMED);
        }
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            takeTraffic();
            double seconds = runAfresh(feature, way, site, Trial.Stage.TIMED);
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

    /** Rows that use the same connector in the same manner load much the same classes. */
    private static String archive(Feature feature) {
        return feature.job().service() + "-" + feature.job().getClass().getSimpleName() + ".jsa";
    }

    private double runAfresh(Feature feature, Way way, Site site, Trial.Stage stage) throws Exception {
        Job job = stage.of(feature);
        site.prepare(job.groundwork().orElse(job));
        try (AutoCloseable surroundings = job.surround(bench)) {
            if (job.groundwork().isPresent()) {
                run(feature, way, site, Trial.Stage.GROUNDWORK);
                site.prepareNext(job);
            }
            return run(feature, way, site, stage);
        }
    }

    private double run(Feature feature, Way way, Site site, Trial.Stage stage) throws Exception {
        if (way == Way.HCM) {
            return Trial.seconds(stage.of(feature), new CommandHost(bench, site));
        } else if (way == Way.PROGRAM) {
            return program(archive(feature))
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
