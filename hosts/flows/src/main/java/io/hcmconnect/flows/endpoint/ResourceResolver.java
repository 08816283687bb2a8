package io.hcmconnect.flows.endpoint;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.flows.pgp.PgpNames;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.nio.file.Path;
import java.util.Map;

/**
 * Turns the names in a flow file into the things they stand for. A flow reaches nothing in any other way, so a host
 * confines it by refusing a name: with a {@link ConnectorException} of kind {@code INVALID}.
 */
public interface ResourceResolver {
    /** Sends nothing. The caller closes it. */
    Connection connection(String name);

    /** What a connection's settings mean for stored state. */
    TenantIdentity identity(String connection);

    /** The settings of an SFTP server, a REST or SOAP service, or a webhook. */
    ConnectionContext endpoint(String name);

    /** A local file to read or write. */
    Path file(String path);

    /** The settings of a PGP key. The name is that of the key's own file, or of settings that have a passphrase too. */
    default ConnectionContext pgpKey(String name) {
        return name.startsWith(EndpointProvider.PREFIX) || PgpNames.isKeySettings(name)
                ? endpoint(name)
                : ConnectionContext.of(
                        Map.of("keyFile", file(name).toAbsolutePath().toString()));
    }

    /** What {@code ${NAME}} reads in a parameter's default. */
    Environment environment();

    /** Whether a flow file still has this name. If none has, a flow with a new name may be that flow. */
    boolean hasFlow(String name);
}
