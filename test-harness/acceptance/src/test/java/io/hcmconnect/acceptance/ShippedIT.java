package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to get the product runs a query, outside the checkout. */
@Tag("slow")
@DisabledOnOs(OS.WINDOWS)
class ShippedIT {
    private static final Path DISTRIBUTION = Built.ROOT.resolve("hosts/cli/target/hcm-" + Outside.VERSION + ".zip");
    private static final String FIRST_WORKER = "{\"employeeId\":\"000001\"}\n";

    @TempDir
    Path folder;

    private Outside outside;

    @BeforeEach
    void leaveTheCheckout() throws IOException {
        outside = new Outside(folder);
    }

    private void assertQueries(Path hcm, Map<String, String> environment) throws Exception {
        Run query = outside.run(
                folder,
                environment,
                hcm,
                "query",
                "demo:workday",
                "Get_Workers",
                "--select",
                "employeeId",
                "--limit",
                1);
        assertThat(query.exits(0).out()).isEqualTo(FIRST_WORKER);
        assertThat(query.err()).as("only the summary").hasLineCount(1);
    }

    private String maven(Path project, String goal) throws Exception {
        Run build = outside.run(project, Map.of(), "mvn", "--batch-mode", "--offline", goal);
        assertThat(build.exitCode()).as(build.out() + build.err()).isZero();
        return build.out();
    }

    @Test
    void aNewMavenProjectNeedsOnlyAConnectorAndATenant() throws Exception {
        outside.install(
                "connector-common/spi",
                "connector-common/engine",
                "connector-common/formats",
                "connector-common/delivery",
                "connector-common/client",
                "connector-common/wire",
                "connector-workday",
                "test-harness/tenants");
        Path project = copy("test-harness/acceptance/src/test/projects/library");

        assertThat(maven(project, "process-classes")).contains("Contact[employeeId=000001]");
    }

    @Test
    void theExampleConnectorBuildsAlone() throws Exception {
        outside.install(
                "connector-common/spi",
                "connector-common/engine",
                "connector-common/formats",
                "connector-common/delivery",
                "connector-common/client",
                "connector-common/wire",
                "test-harness/tenants",
                "hosts/runtime",
                "test-harness/contract");
        Path project = copy("examples/connector");

        assertThat(maven(project, "verify"))
                .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0");
    }

    private Path copy(String project) throws IOException {
        Path from = Built.ROOT.resolve(project);
        Path to = folder.resolve("project");
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.map(from::relativize)
                    .filter(file -> !file.startsWith("target"))
                    .toList()) {
                Files.copy(from.resolve(file), to.resolve(file));
            }
        }
        return to;
    }

    @Test
    void aFreshCloneBuildsItself() throws Exception {
        assumeTrue(Files.exists(Built.ROOT.resolve(".git")), "This is not a Git checkout.");
        outside.run(folder, Map.of(), "git", "clone", "--quiet", Built.ROOT, "fresh clone")
                .exits(0);

        assertQueries(folder.resolve("fresh clone/hcm"), Map.of());
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void theDistributionRunsFromAnyFolderWithoutAWarning(int java) throws Exception {
        assumeTrue(Files.exists(DISTRIBUTION), "The profile 'release' builds the distribution.");
        Optional<Path> javaHome = javaHome(java);
        assumeTrue(javaHome.isPresent(), "No Java %d that runs here was found. Set JAVA_%<d_HOME.".formatted(java));
        Map<String, String> environment =
                Map.of("JAVA_HOME", javaHome.get().toString(), "HCM_OPTS", "-XX:TieredStopAtLevel=1");
        outside.run(folder, Map.of(), "unzip", "-q", DISTRIBUTION, "-d", "my tools")
                .exits(0);
        Path home = folder.resolve("my tools/hcm-" + Outside.VERSION);
        Path hcm = Files.createSymbolicLink(folder.resolve("hcm"), folder.relativize(home.resolve("bin/hcm")));

        assertQueries(hcm, environment);

        // A flow adds SQLite and calculations.
        Run flow = outside.run(
                folder,
                environment,
                hcm,
                "run",
                home.resolve("examples/flows/primary-email.yaml"),
                "--state",
                "state.db");
        assertThat(flow.exits(0).err()).doesNotContain("WARNING", "[warning]");
        assertThat(folder.resolve("state.db")).isNotEmptyFile();

        assertThat(outside.run(home, Map.of(), "bash", "-c", ". completion/hcm.bash && complete -p hcm")
                        .exits(0)
                        .out())
                .contains("_complete_hcm");
        assertThat(Stream.of("bin/hcm.cmd", "THIRD-PARTY-NOTICES.md", "examples/connector/pom.xml")
                        .map(home::resolve))
                .allMatch(Files::isRegularFile);
    }

    @Test
    void theManualWorksInsideTheDistribution() throws Exception {
        assumeTrue(Files.exists(DISTRIBUTION), "The profile 'release' builds the distribution.");
        outside.run(folder, Map.of(), "unzip", "-q", DISTRIBUTION).exits(0);
        Path home = folder.resolve("hcm-" + Outside.VERSION);

        assertThat(outside.run(
                                home,
                                Map.of(),
                                "sh",
                                "-c",
                                "./hcm --version && export PATH=\"$PWD:$PATH\" && cd .. && hcm --version")
                        .exits(0)
                        .out()
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains(Outside.VERSION));
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.filter(file -> file.toString().endsWith(".md")).map(Page::of))
                    .isNotEmpty()
                    .allSatisfy(DocLinksIT::assertLinksResolve);
        }
    }

    /** The one that {@code JAVA_N_HOME} names, or else this one or one of its neighbours. */
    private Optional<Path> javaHome(int version) throws Exception {
        String named = System.getenv("JAVA_" + version + "_HOME");
        if (named != null) {
            return Optional.of(Path.of(named));
        }
        Path running = Path.of(System.getProperty("java.home"));
        try (Stream<Path> neighbours = Files.list(running.getParent())) {
            for (Path home :
                    Stream.concat(Stream.of(running), neighbours.sorted()).toList()) {
                Run asked = outside.run(folder, Map.of(), "sh", "-c", "\"$0/bin/java\" -version", home);
                if (asked.exitCode() == 0 && asked.err().contains("version \"" + version)) {
                    return Optional.of(home);
                }
            }
        }
        return Optional.empty();
    }
}
