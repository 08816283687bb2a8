package io.hcmconnect.successfactors.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.tenants.server.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The whole tenant's metadata can be 12 MB, so a write fetches it only for a name that its entity's own lacks. */
class WriteMetadataTest extends Writing {
    @Test
    void rowsOfPropertiesNeedOnlyTheirEntity() {
        upsert("PerEmail").send(List.of(email("000002", "O", "other@example.com", false)));
        assertThat(addresses("000002")).contains("other@example.com");

        write("PerEmail", WriteRequest.Action.DELETE).send(List.of(email("000002", "O", "other@example.com", false)));

        assertThat(addresses("000002")).doesNotContain("other@example.com");
        assertThat(failed).isEmpty();
        assertThat(wholeMetadata()).isEmpty();
    }

    @Test
    void soDoesAFileWithALinkToTheSameEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("users.csv"), "userId,lastName,manager\n000003,Lee,000001\n");

        assertThat(upsert("User").send(file)).isEqualTo(1);

        assertThat(upserts().get(0).text()).contains("User('000001')");
        assertThat(wholeMetadata()).isEmpty();
    }

    @Test
    void anUnknownNameIsLookedForInTheWholeTenantOnce() {
        upsert("PerPerson")
                .send(rows("{`personIdExternal`:`000002`,`emailNv`:[]}", "{`personIdExternal`:`000003`,`x`:1}"));

        assertThat(failed)
                .hasSize(2)
                .anySatisfy(row -> assertThat(row).asString().contains("emailNav"));
        assertThat(wholeMetadata()).hasSize(1);
    }

    private List<Request> wholeMetadata() {
        return fixture.tenant().requests().containing("/v2/$metadata");
    }
}
