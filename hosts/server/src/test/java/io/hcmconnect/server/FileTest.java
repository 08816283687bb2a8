package io.hcmconnect.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FileTest extends Served {
    private static final String CONTENT = "/api/files/content?path=";

    private List<Path> inputs() {
        return Stream.ofNullable(folder.resolve("in").toFile().listFiles())
                .flatMap(Stream::of)
                .map(File::toPath)
                .toList();
    }

    /** Sends the head of an upload, and the start of its body. */
    private Socket beginUpload(long length) throws IOException {
        Socket socket =
                new Socket(server().address().getHost(), server().address().getPort());
        socket.getOutputStream()
                .write(
                        "PUT %sin/a.csv&replace=true HTTP/1.1\r\nHost: localhost\r\nAuthorization: %s\r\nContent-Length: %d\r\n\r\nid\n"
                                .formatted(CONTENT, builder.headers().get("Authorization"), length)
                                .getBytes(UTF_8));
        return socket;
    }

    @Test
    void anUploadReplacesAFileOnlyIfAskedTo() {
        builder.send("PUT", CONTENT + "in/hr/Zo%C3%AB%201.csv", "first").is(204);
        builder.send("PUT", CONTENT + "in/hr/Zo%C3%AB%201.csv", "second").is(409);
        assertThat(folder.resolve("in/hr/Zoë 1.csv")).hasContent("first");

        builder.send("PUT", CONTENT + "in/hr/Zo%C3%AB%201.csv&replace=true", "second")
                .is(204);
        assertThat(folder.resolve("in/hr/Zoë 1.csv")).hasContent("second");
        builder.send("PUT", CONTENT + "in/hr&replace=true", "third").is(409);
    }

    @Test
    void anUploadThatIsCutOffOrTooLargeLeavesNothing() throws IOException {
        write("in/a.csv", "old");
        try (Socket ignored = beginUpload(1000)) {
            await(() -> inputs().size() == 2);
            assertThat(builder.get("/api/files?folder=in").each("/files", "/size"))
                    .containsExactly("3");
        }
        await(() -> inputs().size() == 1);

        try (Socket large = beginUpload((256L << 20) + 1)) {
            assertThat(new String(large.getInputStream().readAllBytes(), UTF_8)).contains(" 413 ", "256 MB");
        }
        assertThat(inputs()).singleElement().satisfies(file -> assertThat(file).hasContent("old"));
    }

    @Test
    void onlyInTakesFilesAndOnlyOutGivesThem() throws IOException {
        write("in/a.csv", "id");
        write("out/.hidden", "id");
        Files.createSymbolicLink(folder.resolve("out/link.csv"), folder.resolve("hr.yaml"));
        Files.createSymbolicLink(folder.resolve("in/up"), folder);

        for (String path : List.of("out/a.csv", "new.yaml", "in/../new.yaml", "in/.a", "in/", "in/a%0Ab", "in/a%5Cb")) {
            builder.send("PUT", CONTENT + path, "x").is(400);
        }
        builder.send("PUT", CONTENT + "in/up/new.yaml", "x").is(403);
        for (String path : List.of("in/a.csv", "hr.yaml", "out/../hr.yaml", "out/.hidden")) {
            builder.get(CONTENT + path).is(400);
        }
        builder.get(CONTENT + "out/link.csv").is(403);
        builder.get(CONTENT + "out/none.csv").is(404);
        builder.get("/api/files?folder=.hcm").is(400);
        assertThat(builder.get("/api/files?folder=out").json().get("files")).isEmpty();
        assertThat(folder.resolve("new.yaml")).doesNotExist();
    }

    @Test
    void noDownloadReachesKeysConnectionsOrState() throws IOException {
        write("keys/ours.asc", SECRET);
        List<String> own = List.of("keys/ours.asc", "connections/crm.yaml", "hr.yaml", ".hcm/state.db", ".hcm/users");
        for (String path : own) {
            builder.get(CONTENT + path).is(400);
            builder.get(CONTENT + "out/../" + path).is(400);
        }

        Path out = Files.createSymbolicLink(folder.resolve("out"), folder);
        assertThat(builder.get(CONTENT + "out/keys/ours.asc").is(403).text()).contains("a folder of its own");
        builder.get("/api/files?folder=out").is(403);

        for (String path : List.of("keys/ours.asc", "connections/crm.yaml", ".hcm/state.db")) {
            Path file = folder.resolve(path);
            Files.delete(out);
            Files.createSymbolicLink(out, file.getParent());
            builder.get(CONTENT + "out/" + file.getFileName()).is(403);
        }
    }

    @Test
    void aDownloadIsSavedAndNeverShown() throws IOException {
        String page = "<b>Bo</b>".repeat(20_000);
        write("out/pay/a b.html", page);
        write("out/empty.csv", "");

        Client.Answer file = builder.get(CONTENT + "out/pay/a+b.html").is(200);

        assertThat(file.text()).isEqualTo(page);
        assertThat(file.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(file.header("Content-Disposition")).isEqualTo("attachment; filename*=UTF-8''a%20b.html");
        assertThat(builder.get(CONTENT + "out/empty.csv").is(200).text()).isEmpty();
    }

    @Test
    void aFolderIsListedInPagesNewestFirst() throws IOException {
        write("out/old/x.csv", "");
        for (int day = 1; day <= 3; day++) {
            write("out/pay" + day + ".csv", "");
            Files.setLastModifiedTime(folder.resolve("out/pay" + day + ".csv"), FileTime.from(day, TimeUnit.DAYS));
        }

        Client.Answer first = builder.get("/api/files?folder=out&limit=2");
        assertThat(first.each("/files", "/name")).containsExactly("old", "pay3.csv");
        assertThat(builder.get("/api/files?folder=out&offset=" + first.at("/next"))
                        .each("/files", "/name"))
                .containsExactly("pay2.csv", "pay1.csv");
        assertThat(builder.get("/api/files?folder=out&search=Y2").each("/files", "/name"))
                .containsExactly("pay2.csv");
    }
}
