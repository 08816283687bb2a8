package io.hcmconnect.server.run;

import java.time.Instant;

/** Who has paused a flow, and when. */
public record Pause(String by, Instant at) {}
