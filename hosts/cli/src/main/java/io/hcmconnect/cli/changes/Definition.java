package io.hcmconnect.cli.changes;

import io.hcmconnect.engine.connection.ConnectionFile;
import io.hcmconnect.engine.connection.Environment;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.sync.Fingerprint;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;

/** The parts of a command line that make a feed what it is. */
final class Definition {
    /** The settings that say whose data it is. Credentials and timeouts may change freely. */
    private static final List<String> IDENTITY = List.of("url", "tenant", "companyId", "version");

    private Definition() {}

    static Fingerprint of(String connection, Environment environment, FeedRequest request, String filter) {
        Query query = request.query();
        return Fingerprint.EMPTY
                .with("connection", identity(connection, environment))
                .with("object", query.object())
                .with("--select", query.select().toString())
                .with("--where or --param", filter)
                .with("--option", query.options().toString())
                .with("--picklists", query.pickLists().map(Enum::name).orElse(""))
                .with("--join", query.joins().toString())
                .with("--events", new TreeSet<>(request.events()).toString())
                .with("use of --period", request.period().isPresent() ? "yes" : "");
    }

    private static String identity(String connection, Environment environment) {
        if (!new File(connection).isFile()) {
            return connection;
        }
        ConnectionFile file = ConnectionFile.read(Path.of(connection), environment);
        return file.connector()
                + IDENTITY.stream()
                        .map(setting -> file.context().settings().getOrDefault(setting, ""))
                        .toList();
    }
}
