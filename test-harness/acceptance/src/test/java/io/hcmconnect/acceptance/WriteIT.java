package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteIT {
    private static final String EMAILS = """
            New addresses
            Person ID External;emailType;emailAddress;isPrimary
            000001;B;one@example.com;yes
            000002;B;two@example.com;yes

            000002;Nonsense;=two@example.org;no
            """;

    private final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(10));

    @TempDir
    private Path folder;

    @AfterEach
    void stop() {
        tenant.close();
    }

    @Test
    void failedRowsGoToANewFileThatLoadsOnceItIsMended() throws IOException {
        Path earlier = Files.writeString(folder.resolve("emails.rejected.csv"), "earlier");

        Run run =
                upsert(Files.writeString(folder.resolve("emails.csv"), EMAILS)).exits(3);

        assertThat(run.err())
                .contains("Line 4, not applied", "Line 6, rejected", "3 rows: 1 applied, 1 rejected, 1 not applied");
        assertThat(earlier).hasContent("earlier");
        Path rejected = folder.resolve("emails.rejected-2.csv");
        assertThat(rejected)
                .content()
                .startsWith("personIdExternal;")
                .contains("two@example.com", "'=two@")
                .doesNotContain("000001");

        upsert(Files.writeString(rejected, Files.readString(rejected).replace(";Nonsense;", ";P;")))
                .exits(0);

        assertThat(folder.resolve("emails.rejected-3.csv")).doesNotExist();
        assertThat(Run.hcm("query", connection(), "PerEmail", "--where", "personIdExternal in ('000001', '000002')")
                        .out())
                .contains("\"one@example.com\"", "\"two@example.com\"", "\"=two@example.org\"");
    }

    @Test
    void aFileThatNamesOnlyPropertiesNeedsOnlyItsEntitysMetadata() throws IOException {
        String email = "personIdExternal,emailType,emailAddress,isPrimary\n000001,B,one@example.com,true\n";

        upsert(Files.writeString(folder.resolve("emails.csv"), email)).exits(0);

        assertThat(tenant.server().requests().containing("/upsert")).hasSize(1);
        assertThat(tenant.server().requests().containing("/v2/$metadata")).isEmpty();
    }

    @Test
    void aDryRunOfAPipeShowsRequestsAndRefusalsAndWritesNothing() throws IOException {
        Run run = Run.withInput(
                        EMAILS, "write", connection(), "PerEmail", "--action", "upsert", "--input", "-", "--dry-run")
                .exits(3);

        assertThat(run.out())
                .contains("POST ", "\"personIdExternal\":\"000001\"", "Line 6 would not be sent", "1 of 3 rows");
        assertThat(tenant.server().requests().containing("/upsert")).isEmpty();
    }

    @Test
    void anAmbiguousFileOrAnExistingRejectsFileStopsEverything() throws IOException {
        Path input = Files.writeString(
                folder.resolve("births.csv"), "personIdExternal,dateOfBirth\n000001,1990-01-01\n000002,03/04/1990\n");

        upsert("PerPerson", input).failsWith(2, "line 3", "03/04/1990", "--option dateFormat=");
        upsert("PerPerson", input, "--option", "dateFormat=dd/MM/yyyy", "--rejected", input)
                .failsWith(2, "never overwritten");

        assertThat(tenant.server().requests().containing("/upsert")).isEmpty();
    }

    @Test
    void rowsAreSavedWhenTheServiceFails() throws IOException {
        tenant.server().faults().on("/upsert").always(Fault.reset());
        String row = "{\"personIdExternal\":\"000001\",\"emailType\":\"B\",\"emailAddress\":\"one@example.com\"";

        upsert("PerEmail", Files.writeString(folder.resolve("emails.jsonl"), row + "}"), "--option", "resendDelay=1ms")
                .exits(1);

        assertThat(folder.resolve("emails.rejected.jsonl")).content().startsWith(row + ",\"_error\":\"unknown: ");
    }

    private Run upsert(Path input) throws IOException {
        return upsert("PerEmail", input);
    }

    private Run upsert(String object, Path input, Object... more) throws IOException {
        return Run.hcm(Stream.concat(
                        Stream.of("write", connection(), object, "--action", "upsert", "--input", input),
                        Stream.of(more))
                .toArray());
    }

    private Path connection() throws IOException {
        return Built.connection(folder, tenant, Map.of());
    }
}
