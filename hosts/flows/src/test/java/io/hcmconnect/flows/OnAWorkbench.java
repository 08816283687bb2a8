package io.hcmconnect.flows;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a workbench of its own, in an empty folder. */
abstract class OnAWorkbench {
    @TempDir
    Path folder;

    Workbench bench;

    @BeforeEach
    void openBench() {
        bench = new Workbench(folder);
    }

    @AfterEach
    void closeBench() {
        bench.close();
    }
}
