package io.hcmconnect.acceptance;

import io.hcmconnect.runtime.Connectors;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a rig of its own. The connectors are loaded once for a class. */
abstract class OnAFlowRig {
    private static Connectors connectors;

    @TempDir
    Path folder;

    FlowRig rig;

    @BeforeAll
    static void loadConnectors() {
        connectors = FlowRig.connectors();
    }

    @AfterAll
    static void closeConnectors() {
        connectors.close();
    }

    @BeforeEach
    void startRig() {
        rig = new FlowRig(folder, connectors);
    }

    @AfterEach
    void stopRig() {
        rig.close();
    }
}
