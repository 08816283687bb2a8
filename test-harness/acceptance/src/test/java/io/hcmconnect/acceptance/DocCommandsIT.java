package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.servers.SambaServer;
import io.hcmconnect.tenants.server.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each page's shell commands in order. Each must exit with 0, or as its comment says: {@code # exits 1}. A {@code text} block that follows a shell block is
 * lines of its output, in which {@code …} stands for anything.
 */
@DisabledOnOs(OS.WINDOWS)
@Timeout(600)
class DocCommandsIT {
    /** The start of each command that is not run here, and why. */
    private static final Map<String, String> NOT_RUN = Map.of(
            "mvn ",
            "It builds or tests the product. The modules and tests that it names must exist.",
            "cd examples/camel && mvn ",
            "It needs installed artifacts. ExampleTest runs the same route.",
            "cp -R examples/connector ~/",
            "It writes to the home folder. ShippedIT builds such a copy.",
            "hcm --plugins target/plugins ",
            "It follows that build. PluginIT runs the same archive.",
            "unzip hosts/kafka-connect/",
            "It installs into Kafka Connect. That module's tests load the same zip.",
            "export PATH=",
            "ShippedIT finds hcm that way.",
            "sudo ",
            "It changes the system. StateFileTest restores a backup.",
            "benchmarks/run ",
            "It is a benchmark, which takes minutes.");

    private static final Pattern EXIT_CODE = Pattern.compile("# exits (\\d+)");
    private static final String QUICK_PAGE = "tutorial";
    private static final String DIRECTORY_PAGE = "active-directory";

    @TempDir
    Path folder;

    private static boolean isRun(String command) {
        return NOT_RUN.keySet().stream().noneMatch(command::startsWith);
    }

    static Stream<Page> otherPages() throws IOException {
        return Page.all().stream()
                .filter(page -> !List.of(QUICK_PAGE, DIRECTORY_PAGE).contains(page.name()))
                .filter(page -> page.commands().stream().anyMatch(DocCommandsIT::isRun));
    }

    @ParameterizedTest
    @MethodSource("io.hcmconnect.acceptance.Page#all")
    void eachCommandIsRunOrHasAReasonNotToBe(Page page) {
        assertThat(page.commands()).filteredOn(DocCommandsIT::isRun).allMatch(ReadersShell::canRun, "can be run");
        assertThat(page.blocksIn(""))
                .as("commands belong in a block marked sh")
                .noneMatch(Pattern.compile("(?m)^(\\$ |(\\./)?hcm |mvn |curl )").asPredicate());
    }

    @Test
    void mavenCommandsNameModulesAndTestsThatExist() throws IOException {
        String commands =
                Page.all().stream().flatMap(page -> page.commands().stream()).collect(Collectors.joining("\n"));
        List<Path> tests;
        try (Stream<Path> files = Files.walk(Built.ROOT)) {
            tests = files.map(Path::getFileName)
                    .filter(name -> String.valueOf(name).endsWith(".java"))
                    .toList();
        }

        assertThat(arguments(commands, "-pl "))
                .isNotEmpty()
                .allSatisfy(module ->
                        assertThat(Built.ROOT.resolve(module + "/pom.xml")).exists());
        assertThat(arguments(commands, "-D(?:it\\.)?test='?"))
                .isNotEmpty()
                .allMatch(name -> tests.stream()
                        .anyMatch(Built.ROOT.getFileSystem().getPathMatcher("glob:" + name + ".java")::matches));
    }

    private static Stream<String> arguments(String commands, String option) {
        return Pattern.compile(option + "([\\w*/,-]+)")
                .matcher(commands)
                .results()
                .flatMap(found -> Stream.of(found.group(1).split(",")));
    }

    @Test
    void theTutorialWorksAsShown() throws Exception {
        follow(Page.of(Built.ROOT.resolve("docs/" + QUICK_PAGE + ".md")));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("otherPages")
    void commandsWorkAsShown(Page page) throws Exception {
        follow(page);
    }

    @Tag("servers")
    @Test
    void theDirectoryRecipeWorksAsShown() throws Exception {
        try (SambaServer samba = SambaServer.start()) {
            Files.writeString(folder.resolve("directory.yaml"), Tenant.yaml(samba.settings()));
            follow(Page.of(Built.ROOT.resolve("docs/recipes/" + DIRECTORY_PAGE + ".md")));
        }
    }

    private void follow(Page page) throws Exception {
        try (ReadersShell shell = new ReadersShell(folder)) {
            StringBuilder printed = new StringBuilder();
            for (Page.Block block : page.blocks()) {
                if (block.language().equals("text") && !printed.isEmpty()) {
                    block.text().lines().forEach(line -> assertThat(printed).containsPattern(shown(line)));
                }
                printed.setLength(0);
                if (block.isShell()) {
                    for (String command : block.commands()) {
                        if (isRun(command)) {
                            Run run = shell.run(command);
                            assertThat(run.exitCode())
                                    .as("%s%n%s", command, run.err())
                                    .isEqualTo(exitCode(command));
                            printed.append(run.out()).append(run.err());
                        }
                    }
                } else if (block.language().equals("json")) {
                    shell.show(block.text());
                }
            }
        }
    }

    private static int exitCode(String command) {
        Matcher comment = EXIT_CODE.matcher(command);
        return comment.find() ? Integer.parseInt(comment.group(1)) : 0;
    }

    private static Pattern shown(String line) {
        return Pattern.compile(
                Stream.of(line.split("…", -1)).map(Pattern::quote).collect(Collectors.joining(".*", "^", "$")),
                Pattern.MULTILINE);
    }
}
