package io.hcmconnect.acceptance;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder outside the checkout, with a Maven repository that borrows every library but ours from the user's. */
final class Outside {
    static final String VERSION = System.getProperty("hcm.version");

    private final Path folder;
    private final Path repository;

    Outside(Path folder) throws IOException {
        this.folder = folder;
        this.repository = folder.resolve("repository");
        Path users = Path.of(System.getProperty("localRepository"));
        link(users, repository, List.of("io", "com"));
        link(users.resolve("io"), repository.resolve("io"), List.of("hcmconnect"));
        link(users.resolve("com"), repository.resolve("com"), List.of("example"));
    }

    private static void link(Path from, Path to, List<String> except) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> entries = Files.isDirectory(from) ? Files.list(from) : Stream.empty()) {
            for (Path entry : entries.toList()) {
                if (!except.contains(entry.getFileName().toString())) {
                    Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
                }
            }
        }
    }

    /** Puts built modules, named by their folders, into the repository. */
    void install(String... modules) throws IOException {
        install(Built.ROOT.resolve("pom.xml"), "hcm-parent", "pom");
        for (String module : modules) {
            String artifact = "hcm-" + Path.of(module).getFileName();
            Path root = Built.ROOT.resolve(module);
            install(root.resolve("pom.xml"), artifact, "pom");
            install(root.resolve("target/" + artifact + "-" + VERSION + ".jar"), artifact, "jar");
        }
    }

    private void install(Path file, String artifact, String type) throws IOException {
        Path home = Files.createDirectories(
                repository.resolve("io/hcmconnect").resolve(artifact).resolve(VERSION));
        Files.copy(file, home.resolve(artifact + "-" + VERSION + "." + type));
    }

    /** Runs a program, which gets this repository if it calls Maven. */
    Run run(Path directory, Map<String, String> environment, Object... command) throws Exception {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(String::valueOf).toList())
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Dmaven.repo.local=" + repository);
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            if (!process.waitFor(20, TimeUnit.MINUTES)) {
                throw new AssertionError(builder.command() + " did not end: " + Files.readString(err));
            }
            return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }
}
