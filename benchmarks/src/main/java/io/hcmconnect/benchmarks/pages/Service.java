package io.hcmconnect.benchmarks.pages;

import java.net.URI;
import java.util.Map;

/** As much of a vendor's API as one read needs. It checks no credentials, and must be safe for many threads. */
public interface Service {
    Map<String, String> WORKDAY = Map.of("connector", "workday", "tenant", "acme", "version", "v31.2");
    Map<String, String> SUCCESSFACTORS = Map.of("connector", "successfactors", "companyId", "acme");

    /** The settings of a connection, but for the address and the credentials. */
    Map<String, String> settings();

    Page answer(URI address, String body);
}
