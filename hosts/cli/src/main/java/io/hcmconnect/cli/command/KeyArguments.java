package io.hcmconnect.cli.command;

import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.flows.pgp.PgpKey;
import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.spi.ConnectionContext;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** PGP keys that options name, as a flow names them: by their own file, or by YAML that has the passphrase too. */
public final class KeyArguments {
    private KeyArguments() {}

    public static List<PgpKey> read(List<String> names, PgpKey.Use use, Terminal terminal) {
        return names.stream()
                .map(name -> PgpKey.read(name, settings(name, terminal), use, Instant.now()))
                .toList();
    }

    private static ConnectionContext settings(String name, Terminal terminal) {
        return PgpNames.isKeySettings(name)
                ? FolderResolver.endpoint(Path.of(name), terminal.environment())
                : ConnectionContext.of(
                        Map.of("keyFile", Path.of(name).toAbsolutePath().toString()));
    }
}
