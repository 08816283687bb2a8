package io.hcmconnect.server.api;

import io.hcmconnect.server.access.Role;
import io.hcmconnect.server.folder.DataFiles;
import io.hcmconnect.server.http.HttpCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Optional;

/** Uploads to {@code in/}, and downloads from {@code out/}. */
record FileRoutes(DataFiles files) {
    private static final String CONTENT = "/api/files/content";
    private static final int MAX_MEGABYTES = 256;
    private static final int MAX_OFFSET = 100_000;

    private record FilePage(List<DataFiles.Entry> files, Optional<Integer> next, long uploadLimit) {}

    List<ApiRoute> routes() {
        return List.of(
                ApiRoute.json("GET", "/api/files", Role.BUILDER, asked -> list(asked.call())),
                ApiRoute.of("GET", CONTENT, Role.BUILDER, asked -> download(asked.call())),
                ApiRoute.of("PUT", CONTENT, Role.BUILDER, asked -> upload(asked.call())));
    }

    private FilePage list(HttpCall call) {
        int offset = (int) call.number("offset", 0, MAX_OFFSET, 0);
        int limit = call.limit();
        List<DataFiles.Entry> found = files.list(
                call.required("folder"), call.parameter("search").orElse("").strip(), offset, limit + 1);
        return new FilePage(
                found.stream().limit(limit).toList(),
                Optional.of(offset + limit).filter(any -> found.size() > limit),
                MAX_MEGABYTES << 20);
    }

    private void download(HttpCall call) {
        String path = call.required("path");
        try (FileChannel file = files.open(path)) {
            call.answerDownload(path.substring(path.lastIndexOf('/') + 1), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void upload(HttpCall call) {
        files.put(
                call.required("path"),
                call.parameter("replace").filter("true"::equals).isPresent(),
                out -> call.copyBody(out, MAX_MEGABYTES << 20));
        call.answerEmpty(204);
    }
}
