package io.hcmconnect.server;

import io.hcmconnect.flows.endpoint.EndpointProvider;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a server works with.
 *
 * @param resources opens the names in flows, starting from the folder. The server decides which are allowed.
 * @param demoConnections the names of simulated tenants that the resources can open
 * @param demoEndpoints likewise of simulated targets
 * @param log is told a line for each run, on any thread
 * @param jsonLog is told a line of JSON for each request and each run, likewise
 */
public record ServerSettings(
        Path folder,
        Path stateFile,
        ListenerSettings listening,
        ResourceResolver resources,
        List<String> demoConnections,
        Map<String, EndpointProvider.Kind> demoEndpoints,
        Clock clock,
        Consumer<String> log,
        Consumer<String> jsonLog) {}
