package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.workday.WorkdayClient;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the Java snippets in the docs, and runs all but the Camel routes against the simulated tenants. */
class DocSnippetsIT {
    private static final String GUIDE = "writing-a-connector";
    private static final String ROUTE = "new org.apache.camel.builder.RouteBuilder() { public void configure() {%s}};";
    private static final String CLASS = """
            import static io.hcmconnect.spi.query.Filter.field;
            import io.hcmconnect.engine.client.*;
            import io.hcmconnect.engine.table.*;
            import io.hcmconnect.spi.*;
            import io.hcmconnect.spi.metadata.*;
            import io.hcmconnect.spi.picklist.*;
            import io.hcmconnect.spi.query.*;
            import io.hcmconnect.spi.result.*;
            import io.hcmconnect.spi.write.WriteRequest.Action;
            import io.hcmconnect.successfactors.*;
            import io.hcmconnect.sync.*;
            import io.hcmconnect.sync.state.*;
            import io.hcmconnect.tenants.company.*;
            import io.hcmconnect.tenants.server.*;
            import io.hcmconnect.tenants.workday.*;
            import io.hcmconnect.workday.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            public class %s extends io.hcmconnect.acceptance.Snippet {
                protected void run() throws Exception {
            %s}}""";

    private record Block(String className, String code) {}

    private final Company company = Company.of(20);

    @AutoClose
    private final WorkdayTenant workdayTenant = WorkdayTenant.start(company);

    @AutoClose
    private final SuccessFactorsTenant sfTenant = SuccessFactorsTenant.start(company);

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> snippetsRun() throws IOException {
        List<Block> blocks = new ArrayList<>();
        for (Page page : Page.all()) {
            List<String> snippets = page.name().equals(GUIDE) ? List.of() : page.blocksIn("java");
            for (int i = 0; i < snippets.size(); i++) {
                String code = page.name().equals("camel") ? ROUTE.formatted(snippets.get(i)) : snippets.get(i);
                blocks.add(new Block(page.name().replace('-', '_') + "_" + (i + 1), code));
            }
        }
        assertThat(blocks).extracting(Block::className).contains("README_1", "java_1", "camel_1");
        compile(blocks);
        Files.writeString(folder.resolve("workday.yaml"), workdayTenant.connectionYaml());
        Files.writeString(folder.resolve("successfactors.yaml"), sfTenant.connectionYaml());
        Files.writeString(folder.resolve("centres.csv"), "externalCode,startDate,name,status\nC1,03/04/2020,Lab,A\n");
        return blocks.stream().map(block -> DynamicTest.dynamicTest(block.className(), () -> run(block)));
    }

    private void compile(List<Block> blocks) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
        for (Block block : blocks) {
            // A process cannot change its working folder.
            String code = block.code().replace("Path.of(", "folder.resolve(");
            Path source = folder.resolve(block.className() + ".java");
            arguments.add(Files.writeString(source, CLASS.formatted(block.className(), code))
                    .toString());
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int exitCode = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(exitCode).as(errors::toString).isZero();
    }

    private void run(Block block) throws Exception {
        try (URLClassLoader loader =
                        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Snippet.class.getClassLoader());
                WorkdayClient workday = WorkdayClient.open(folder.resolve("workday.yaml"));
                SuccessFactorsClient sf = SuccessFactorsClient.open(folder.resolve("successfactors.yaml"))) {
            Snippet snippet = (Snippet)
                    loader.loadClass(block.className()).getConstructor().newInstance();
            snippet.folder = folder;
            snippet.file = folder.resolve("connection.yaml");
            snippet.workday = workday;
            snippet.sf = sf;
            snippet.feed = workday.query("Get_Workers").select("employeeId").feed();
            Files.deleteIfExists(folder.resolve("staff.db"));

            snippet.run();

            if (Pattern.compile("directory[.:]").matcher(block.code()).find()) {
                assertThat(snippet.directory.received).isNotEmpty();
            }
        }
    }

    /** A block inside a list is indented, and is for the reader's own systems. */
    @Test
    void theRecipesAndTheServicePageQuoteTheExamples() throws IOException {
        String examples = textIn("examples", ".yaml") + textIn("examples", ".service");

        assertThat(Page.all())
                .filteredOn(page -> page.file().startsWith(Built.ROOT.resolve("docs/recipes"))
                        || page.name().equals("service"))
                .flatMap(page -> page.blocksIn(page.name().equals("service") ? "ini" : "yaml"))
                .filteredOn(block -> !block.startsWith("   "))
                .isNotEmpty()
                .allSatisfy(block -> assertThat(examples).contains(block));
    }

    private static String textIn(String folder, String ending) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(Built.ROOT.resolve(folder))) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(ending)).toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    @Test
    void theConnectorGuideQuotesTheExample() throws IOException {
        String example = textIn("examples/connector/src", ".java");
        assertThat(Page.of(Built.ROOT.resolve("docs/reference/" + GUIDE + ".md"))
                        .blocksIn("java"))
                .isNotEmpty()
                .allSatisfy(snippet -> assertThat(example).containsIgnoringWhitespaces(snippet));
    }
}
