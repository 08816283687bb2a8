package io.hcmconnect.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.tenants.server.Fault;
import io.hcmconnect.tenants.server.NamedFault;
import io.hcmconnect.tenants.server.Reply;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The faults that only some reads can meet, which the matrix therefore leaves out. */
class TenantFaultsIT {
    private static final int WORKERS = 60;

    /** @param sign asserts that the fault struck */
    private record Meeting(Query query, BiConsumer<WorkdayTenant, Transcript> sign) {}

    static Stream<NamedFault> broughtAboutByTheTenant() {
        return Stream.of(NamedFault.values()).filter(fault -> !fault.isScripted());
    }

    private static Meeting meeting(NamedFault fault) {
        Query workers = Operations.WORKERS;
        return switch (fault) {
            case LARGE_PAGES ->
                new Meeting(
                        workers.withPageSize(40),
                        (tenant, told) -> assertThat(tenant.requests().containing("Count>10<"))
                                .isNotEmpty());
            case BUSY ->
                new Meeting(
                        workers,
                        (tenant, told) ->
                                assertThat(tenant.quirks().throttled()).isPositive());
            case EXPIRING_TOKENS ->
                new Meeting(
                        workers.withPageSize(20),
                        (tenant, told) ->
                                assertThat(tenant.account().tokensIssued()).isGreaterThan(1));
            case WITHHELD_PAY ->
                new Meeting(
                        workers.withSelect(List.of("employeeId", "Worker_Data/Compensation_Data"))
                                .withPageSize(WORKERS),
                        (tenant, told) ->
                                assertThat(told.notices).anyMatch(notice -> notice.contains("Compensation_Data")));
            case CONTROL_CHARACTER ->
                new Meeting(
                        workers.withSelect(List.of("employeeId", "legalLastName"))
                                .withPageSize(WORKERS),
                        (tenant, told) -> assertThat(told.notices.toString() + told.complaints)
                                .contains("U+000B"));
            default -> throw new AssertionError("No read meets " + fault);
        };
    }

    @ParameterizedTest
    @MethodSource("broughtAboutByTheTenant")
    void everyWorkerIsAccountedFor(NamedFault fault) {
        Meeting meeting = meeting(fault);
        // Requests must overlap for the tenant to be busy.
        Duration latency = Duration.ofMillis(fault == NamedFault.BUSY ? 100 : 0);
        try (Stage stage = new Stage(
                Vendor.WORKDAY,
                WORKERS,
                ServerOptions.DEFAULT.withLatency(latency).withFaults(List.of(fault)))) {
            Leftovers leftovers = new Leftovers();

            Transcript told = leftovers.watch(
                    () -> Transcript.of(stage, Map.of("http.retries", "20"), Operations.reading(meeting.query())));

            assertThat(told.failure()).isEmpty();
            assertThat(told.data).doesNotHaveDuplicates().hasSize(WORKERS - told.complaints.size());
            meeting.sign().accept((WorkdayTenant) stage.tenant, told);
            leftovers.noThreads();
        }
    }

    @Test
    @Tag("slow")
    @EnabledOnOs(OS.LINUX)
    void aReadThatFailsAfterOutgrowingTheHeapLeavesNoFile() {
        List<String> before = Leftovers.temporaryFiles();
        List<String> meanwhile = new CopyOnWriteArrayList<>();
        try (Stage stage = new Stage(Vendor.WORKDAY)) {
            // The rows of a report that is run again wait until they are known to be all.
            stage.tenant.faults().on("Rows=").once(Fault.unavailable());
            stage.tenant
                    .faults()
                    .on("Rows=")
                    .always(Fault.tamper(reply -> new Reply(200, reply.headers(), out -> {
                        reply.body().writeTo(out);
                        meanwhile.addAll(Leftovers.temporaryFiles());
                        throw new IOException("The end never comes");
                    })));
            Query ledger = Query.of("report:ISU_Sync/Ledger")
                    .withFilter(Filter.field("Rows").eq(1_000_000));

            Transcript told = Transcript.of(stage, Map.of("http.retries", "1"), Operations.reading(ledger));

            assertThat(told.toString()).startsWith("0 items").contains("cut off");
        }
        assertThat(meanwhile).hasSizeGreaterThan(before.size());
        assertThat(Leftovers.temporaryFiles()).isSubsetOf(before);
    }
}
