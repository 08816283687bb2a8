package io.hcmconnect.workday;

import io.hcmconnect.tenants.server.CannedServer;
import io.hcmconnect.tenants.server.Reply;
import java.util.Map;

/** A tenant that serves one WSDL, a clock, and whatever a test adds. */
record CannedTenant(CannedServer server, WorkdayClient client) implements AutoCloseable {
    static final String HUMAN_RESOURCES = "workday/schema/Human_Resources_v31.2.wsdl";

    static CannedTenant serving(byte[] wsdl) {
        CannedServer server =
                CannedServer.start().on("wsdl", Reply.of(200, Reply.XML, wsdl)).on("Server_Timestamp_Get", xml("""
                        <Server_Timestamp><Server_Timestamp_Data>2026-03-01T18:00:00.123-08:00</Server_Timestamp_Data>
                        </Server_Timestamp>"""));
        Map<String, String> settings = Map.of(
                "url", server.url().toString(),
                "tenant", "acme",
                "version", "v31.2",
                "auth.username", "user",
                "auth.password", "secret");
        return new CannedTenant(server, Tenants.client(settings));
    }

    static Reply xml(String body) {
        return Reply.of(200, Reply.XML, body);
    }

    @Override
    public void close() {
        client.close();
        server.close();
    }
}
