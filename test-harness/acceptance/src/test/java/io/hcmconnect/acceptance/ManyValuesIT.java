package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input that is within the limits for bytes, in a heap of 64 MB: it works, or it is refused for its number of values. */
@Tag("slow")
class ManyValuesIT {
    private static final String REFUSAL = "past the limit of [\\d,]+ values";

    @TempDir
    private Path folder;

    @Test
    void aList() throws Exception {
        try (SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(10))) {
            assertThat(query(tenant, repeated("%06d\n", "", 800_000)).exits(2).err())
                    .containsPattern(REFUSAL);
            assertThat(query(tenant, "000001\n" + repeated("%036d\n", "", 160_000))
                            .exits(0)
                            .out())
                    .contains("\"000001\"");
        }
    }

    @Test
    void aRow() throws Exception {
        try (SuccessFactorsTenant tenant = SuccessFactorsTenant.start(Company.of(10))) {
            assertThat(write(tenant, repeated("{}", ",", 370_000)).exits(2).err())
                    .containsPattern(REFUSAL);
            assertThat(write(tenant, repeated("{}", ",", 64_000)).out()).contains("of 1 row");
            assertThat(write(tenant, repeated("{\"emailAddress\":\"%015d\"}", ",", 32_000))
                            .out())
                    .contains("of 1 row");
        }
    }

    @Test
    void anOperationsInput() throws Exception {
        try (WorkdayTenant tenant = WorkdayTenant.start(Company.of(10))) {
            assertThat(execute(tenant, repeated("{\"Employee_ID\":\"%06d\"}", ",", 215_000))
                            .exits(2)
                            .err())
                    .containsPattern(REFUSAL);
            assertThat(tenant.server().requests().containing("Get_Workers_Request"))
                    .isEmpty();

            execute(tenant, repeated("{\"Employee_ID\":\"%0750d\"}", ",", 8000));
            assertThat(tenant.server().requests().containing("Get_Workers_Request"))
                    .hasSize(1);
        }
    }

    private Run query(Tenant tenant, String ids) throws Exception {
        String where = "personIdExternal in :ids";
        return hcm("query", tenant, "PerPerson", "--where", where, "--limit", 1, "--param=ids=@" + file(ids));
    }

    private Run write(Tenant tenant, String emails) throws Exception {
        Path row = file("{\"personIdExternal\":\"000001\",\"emailNav\":[" + emails + "]}");
        return hcm("write", tenant, "PerPerson", "--action=upsert", "--dry-run", "--input", row);
    }

    private Run execute(Tenant tenant, String references) throws Exception {
        Path input = file("{\"Request_References\":{\"Worker_Reference\":[" + references + "]}}");
        return hcm("execute", tenant, "Get_Workers", "--input", input);
    }

    private Run hcm(String command, Tenant tenant, Object... arguments) throws Exception {
        Path errors = folder.resolve("errors");
        ProcessBuilder hcm = Built.hcm(List.of("-Xmx64m"), command, Built.connection(folder, tenant, Map.of()));
        List.of(arguments).forEach(argument -> hcm.command().add(argument.toString()));
        Run run = Built.finish(hcm.redirectError(errors.toFile()).start());
        assertThat(errors).content().doesNotContain("Out of memory");
        return new Run(run.exitCode(), run.out(), Files.readString(errors));
    }

    private Path file(String content) throws IOException {
        return Files.writeString(folder.resolve("input"), content);
    }

    private static String repeated(String format, String separator, int times) {
        return IntStream.range(0, times).mapToObj(format::formatted).collect(Collectors.joining(separator));
    }
}
