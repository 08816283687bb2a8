package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DocLinksIT {
    @ParameterizedTest
    @MethodSource("io.hcmconnect.acceptance.Page#all")
    void linksAndAnchorsResolve(Page page) {
        assertLinksResolve(page);
    }

    static void assertLinksResolve(Page page) {
        assertThat(page.links())
                .filteredOn(link -> !link.matches("https?://.*"))
                .allSatisfy(link -> {
                    String[] parts = link.split("#", 2);
                    Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
                    assertThat(target).exists();
                    if (parts.length > 1) {
                        assertThat(Page.of(target).anchors()).contains(parts[1]);
                    }
                });
    }

    @Test
    void theReadmeLinksToEveryPage() throws IOException {
        List<Page> pages = Page.all();

        assertThat(pages.get(0).links())
                .containsAll(pages.stream()
                        .skip(1)
                        .map(page ->
                                Built.ROOT.relativize(page.file()).toString().replace(File.separatorChar, '/'))
                        .toList());
    }
}
