package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpReader;
import io.hcmconnect.spi.ConnectionContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Encrypted files, re-issue and workbooks through {@code hcm}. */
class VendorFilesIT {
    private static final int MILLION = 1_000_000;

    @TempDir
    private Path folder;

    @Test
    void theDemosVendorReadsTheBenefitsFile() {
        Run run = Run.hcm(
                "run", Built.ROOT.resolve("examples/flows/benefits-file.yaml"), "--state", folder.resolve("state.db"));

        assertThat(run.exits(0).out()).contains(".txt.pgp", "decrypted", "E000123    Muñoz, José");
    }

    @Test
    void aRunIsIssuedAgain() throws IOException {
        Path flow = flow("source: {file: in.csv, columns: [id]}", "target: {file: out.csv, keep: 1d}");
        Files.writeString(folder.resolve("in.csv"), "id\n007\n");
        Run.hcm("run", flow).exits(0);
        Files.delete(folder.resolve("in.csv"));
        Files.delete(folder.resolve("out.csv"));

        Run.hcm("run", flow, "--reissue", 1, "--send-all").failsWith(2, "no option");
        Run.hcm("run", flow, "--reissue", 1).exits(0);

        assertThat(folder.resolve("out.csv")).hasContent("id\n007\n");
    }

    @Test
    void aWorkbookIsAListOfIdsAndIsWrittenOnlyWhereItDiffers() throws IOException {
        Path workbook = folder.resolve("users.xlsx");
        Run.hcm(
                        "query",
                        "demo:successfactors",
                        "User",
                        "--select",
                        "userId,firstName",
                        "--limit",
                        3,
                        "--output",
                        workbook)
                .exits(0);
        Path flow = flow(
                "source: {file: users.xlsx, columns: [userId, firstName], key: userId}",
                "target: {connection: 'demo:successfactors', object: User, action: update, compareFirst: true}");

        assertThat(Run.hcm(
                                "query",
                                "demo:successfactors",
                                "User",
                                "--where",
                                "userId in :ids",
                                "--param",
                                "ids=@" + workbook)
                        .exits(0)
                        .records())
                .hasSize(3);
        Run.hcm("write", "demo:successfactors", "User", "--action", "update", "--input", workbook)
                .exits(0);
        assertThat(Run.hcm("run", flow).exits(0).err()).contains("0 delivered", "3 unchanged");
    }

    @Test
    void aFixedWidthFileIsWrittenWithoutItsFillers() throws IOException {
        Path file = Files.writeString(folder.resolve("users.txt"), "E000001xxKim\nEnobodyxxLee\nT2\n");

        Run run = Run.hcm(
                "write",
                "demo:successfactors",
                "User",
                "--action",
                "update",
                "--input",
                file,
                "--option",
                "widths=filler=1,userId=6,filler2=2,firstName=3",
                "--option",
                "trailer=T{count}");

        assertThat(run.exits(3).err()).contains("1 applied", "load it without widths");
        assertThat(folder.resolve("users.rejected.txt")).content().startsWith("userId,firstName,_error\nnobody,Lee,");
    }

    @Test
    void aFlowWithoutKeysLoadsNoPgpClass() throws Exception {
        Path flow = flow("source: {file: in.csv, columns: [id]}", "target: {file: out.csv}");
        Files.writeString(folder.resolve("in.csv"), "id\n007\n");
        Path log = folder.resolve("classes.log");

        Built.finish(Built.hcm(List.of("-Xlog:class+load:file=" + log), "run", flow)
                        .start())
                .exits(0);

        assertThat(Files.readAllLines(log))
                .anyMatch(line -> line.contains("FileFeed"))
                .noneMatch(line -> line.matches(".*(bouncycastle|fastexcel).*"));
    }

    @Test
    @Tag("slow")
    void aMillionRowsGoToAnEncryptedFixedWidthFileInASmallHeap() throws Exception {
        Path key = folder.resolve("key.asc");
        try (DemoEndpoints demo = new DemoEndpoints(arrival -> {})) {
            Files.writeString(key, demo.endpoint("demo:our-key").settings().get("key"));
        }
        Stream<String> rows = IntStream.range(0, MILLION).mapToObj(id -> "%07d,Name %d".formatted(id, id));
        Files.write(folder.resolve("in.csv"), (Iterable<String>) Stream.concat(Stream.of("id,name"), rows)::iterator);
        Path flow = flow(
                "source: {file: in.csv, columns: [id, name], key: id}",
                "target: {file: pay.pgp, format: fixed, widths: {id: 7, name: 192}, pgp: {encryptTo: key.asc, signWith: key.asc}}");

        Built.finish(Built.hcm(List.of("-Xmx128m"), "run", flow).start()).exits(0);

        ConnectionContext settings = ConnectionContext.of(Map.of("keyFile", key.toString()));
        Path plain = folder.resolve("pay.txt");
        try (InputStream in = Files.newInputStream(folder.resolve("pay.pgp"));
                OutputStream out = Files.newOutputStream(plain)) {
            new PgpReader(
                            List.of(PgpKey.read("key", settings, PgpKey.Use.DECRYPT, Instant.EPOCH)),
                            List.of(PgpKey.read("key", settings, PgpKey.Use.VERIFY, Instant.EPOCH)))
                    .read("pay.pgp", in, out);
        }
        // More than the heap could hold.
        assertThat(plain).hasSize(200L * MILLION);
        try (Stream<String> lines = Files.lines(plain)) {
            assertThat(lines.skip(MILLION - 1).map(String::strip)).containsExactly("0999999Name 999999");
        }
    }

    private Path flow(String source, String target) throws IOException {
        return Files.writeString(folder.resolve("flow.yaml"), String.join("\n", "name: files", source, target));
    }
}
