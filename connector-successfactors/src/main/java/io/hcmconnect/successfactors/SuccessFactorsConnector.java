package io.hcmconnect.successfactors;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.Connector;
import io.hcmconnect.spi.Descriptor;
import io.hcmconnect.spi.Descriptor.Capability;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.wire.http.Http;
import java.util.EnumSet;
import java.util.Set;

/** The entry point that hosts load. Java programs use {@link SuccessFactorsClient}. */
public final class SuccessFactorsConnector implements Connector {
    static final String ID = "successfactors";

    @Override
    public Descriptor descriptor() {
        return new Descriptor(
                ID,
                "SAP SuccessFactors",
                SuccessFactorsSettings.ALL,
                Set.of(
                        Capability.QUERIES,
                        Capability.CHANGES,
                        Capability.WRITES,
                        Capability.PICK_LISTS,
                        Capability.EVENTS,
                        Capability.CHECK),
                EnumSet.allOf(Operator.class));
    }

    @Override
    public Connection open(ConnectionContext context) {
        Settings settings = Settings.of(SuccessFactorsSettings.ALL, context);
        Http http = Http.open(settings);
        try {
            return new SuccessFactorsConnection(settings, http, context.clock());
        } catch (RuntimeException e) {
            http.close();
            throw e;
        }
    }
}
