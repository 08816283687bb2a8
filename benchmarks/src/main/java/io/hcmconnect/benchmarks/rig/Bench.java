package io.hcmconnect.benchmarks.rig;

import io.hcmconnect.engine.json.JsonTrees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one suite works with: an empty folder, commands that run in it with a cache of their own, and the report. */
public final class Bench {
    private final Path root;
    private final Path folder;
    private final Options options;
    private final Report report;

    private Bench(Path root, Path folder, Options options, Report report) {
        this.root = root;
        this.folder = folder;
        this.options = options;
        this.report = report;
    }

    public static Bench create(Path root, String suite, Options options, Report report) throws IOException {
        Bench bench = new Bench(root, root.resolve("benchmarks/target/work").resolve(suite), options, report);
        Files.createDirectories(bench.folder);
        bench.deleteFiles();
        Files.createDirectories(bench.folder);
        return bench;
    }

    /** The first in a full run, the second under {@code --quick}. */
    public int size(int full, int small) {
        return options.has("--quick") ? small : full;
    }

    /** The same for a suite whose size {@code --records} sets. */
    public int records(int full, int small) {
        return options.records().orElse(size(full, small));
    }

    /** How often to time a job that takes seconds. */
    public int rounds() {
        return options.rounds().orElse(size(3, 1));
    }

    /** Whether one of the suite's {@linkplain Suite#rows rows} was chosen. */
    public boolean wants(String row) {
        return options.wants(row);
    }

    /** The checkout. */
    public Path root() {
        return root;
    }

    /** A file in the suite's folder. */
    public Path file(String name) {
        return folder.resolve(name);
    }

    /** Writes a connection file in the suite's folder. */
    public Path connection(String name, Map<String, String> settings) throws IOException {
        return Files.writeString(file(name), JsonTrees.mapper().writeValueAsString(settings));
    }

    /** The table with this title, which suites may share. */
    public Table table(String title, String... columns) {
        return report.table(title, List.of(columns));
    }

    /** The launcher that users run, as {@code ./hcm} builds it. JVM options go in {@code HCM_OPTS}. */
    public Command hcm(Object... arguments) {
        return command("sh", root.resolve("hosts/cli/target/hcm/bin/hcm")).with(arguments);
    }

    /** A class of this module in a new JVM, which has the same options as that of {@code hcm}. */
    public Command java(Class<?> main, String... jvmOptions) {
        return java(System.getProperty("java.class.path"), main, jvmOptions);
    }

    /**
     * A program with the head start that {@code hcm} has: only its own jars, and an archive of the classes that it loads
     * in a trial run, which is made now.
     *
     * @param libraries how the names of the jars begin; an empty one stands for all but those of the hosts
     */
    public Command program(Class<?> main, List<String> libraries, Object... trialArguments)
            throws IOException, InterruptedException {
        String classPath = classPath(libraries);
        Path archive = file(main.getSimpleName() + ".jsa");
        java(classPath, main, "-XX:ArchiveClassesAtExit=" + archive)
                .with(trialArguments)
                .run();
        // Without -Xshare:on, an archive that does not fit would be passed over in silence.
        return java(classPath, main, "-Xshare:on", "-XX:SharedArchiveFile=" + archive);
    }

    private String classPath(List<String> libraries) throws IOException {
        try (Stream<Path> hosts = Files.list(root.resolve("benchmarks/target/hosts"))) {
            Stream<String> own = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator));
            return (libraries.contains("")
                            ? own
                            : Stream.concat(own, hosts.map(Path::toString).sorted()))
                    .filter(jar -> jar.endsWith("benchmarks.jar")
                            || libraries.stream().anyMatch(new File(jar).getName()::startsWith))
                    .collect(Collectors.joining(File.pathSeparator));
        }
    }

    private Command java(String classPath, Class<?> main, String... jvmOptions) {
        return command(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "@" + root.resolve("hosts/cli/src/main/bin/jvm.options"),
                        "-XX:+UseSerialGC",
                        "-Dhcm.root=" + root,
                        "-cp",
                        classPath)
                .with((Object[]) jvmOptions)
                .with(main.getName());
    }

    Command command(Object... words) {
        return Command.in(folder)
                .with(words)
                .env("JAVA_HOME", System.getProperty("java.home"))
                .env("XDG_CACHE_HOME", file("cache").toString());
    }

    /** Where the flows of the suite's folder keep their state. */
    public Path state() {
        return file(".hcm");
    }

    /** The time of a command, once the files and folders that an earlier round has left are gone. */
    public double secondsAfresh(Command command, Path... leftovers) throws IOException, InterruptedException {
        for (Path leftover : leftovers) {
            delete(leftover);
        }
        return command.run().wall();
    }

    public void deleteFiles() throws IOException {
        delete(folder);
    }

    /** A file, or a folder with all that is in it, if it is there. */
    public static void delete(Path tree) throws IOException {
        if (Files.notExists(tree)) {
            return;
        }
        try (Stream<Path> files = Files.walk(tree)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
