package io.hcmconnect.server.monitor;

import java.time.Duration;

/**
 * A request that has been answered, with nothing in it that the caller chose freely.
 *
 * @param route the path as the OpenAPI document spells it, or {@code other}
 */
public record ServedRequest(String method, String route, int status, Duration elapsed, long bytes) {}
