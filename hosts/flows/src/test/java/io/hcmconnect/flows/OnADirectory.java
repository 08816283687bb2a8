package io.hcmconnect.flows;

import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Adds a {@link Directory}, which flows reach as the endpoint {@code service}. */
abstract class OnADirectory extends OnAWorkbench {
    Directory directory;

    @BeforeEach
    void startDirectory() throws IOException {
        directory = new Directory();
        bench.endpoints.put("service", directory.settings("test"));
    }

    @AfterEach
    void stopDirectory() {
        directory.close();
    }
}
