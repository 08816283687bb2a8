package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Orders;
import java.nio.file.Path;

/** Runs jobs in the current folder. An order is {@code WAY FEATURE WORKERS STAGE}. */
final class Trial {
    /** Which of a feature's jobs is meant. */
    enum Stage {
        SUPPLY,
        GROUNDWORK,
        TIMED;

        Job of(Feature feature) {
            return switch (this) {
                case SUPPLY -> feature.job().supplier().orElseThrow();
                case GROUNDWORK -> feature.job().groundwork().orElseThrow();
                case TIMED -> feature.job();
            };
        }
    }

    private Trial() {}

    /** Runs the order in the arguments. Without one it stays warm: it runs each line of input, and prints its time. */
    public static void main(String[] order) {
        try {
            if (order.length > 0) {
                run(order);
            } else {
                Orders.serve(line -> {
                    System.gc();
                    return run(line.split(" ", -1));
                });
            }
        } catch (Exception | LinkageError e) {
            // A host's threads would keep the process alive.
            e.printStackTrace();
            System.exit(1);
        }
    }

    static double seconds(Job job, Host host) throws Exception {
        try (host) {
            long start = System.nanoTime();
            job.runOn(host);
            return (System.nanoTime() - start) / 1e9;
        }
    }

    private static double run(String[] order) throws Exception {
        Site site = new Site(Path.of("").toAbsolutePath(), Integer.parseInt(order[2]));
        Host host = switch (Way.valueOf(order[0])) {
            case JAVA, PROGRAM -> new JavaHost(site);
            case HTTP -> new HttpHost(site);
            case CAMEL -> new CamelHost(site);
            case KAFKA -> new KafkaHost(site);
            case HCM -> throw new IllegalArgumentException("hcm is a program of its own.");
        };
        return seconds(Stage.valueOf(order[3]).of(Feature.valueOf(order[1])), host);
    }
}
