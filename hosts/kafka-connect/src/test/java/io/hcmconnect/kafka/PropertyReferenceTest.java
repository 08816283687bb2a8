package io.hcmconnect.kafka;

import io.hcmconnect.contract.ReferencePage;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PropertyReferenceTest {
    @Test
    void theManualListsEveryPropertyOfASource() throws IOException {
        ReferencePage.named("kafka-connect.md")
                .verifySettings(
                        "source",
                        Stream.of(true, false)
                                .flatMap(query -> SourceDefinition.declared(query).stream())
                                .distinct()
                                .toList());
    }
}
