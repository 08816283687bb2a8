package io.hcmconnect.server.api;

import io.hcmconnect.server.run.Job;
import io.hcmconnect.server.run.RunMessages;
import io.hcmconnect.sync.ResendReport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A request to run a flow, as far as it has got.
 *
 * @param silentMillis since the last record was read, if that is long
 */
record JobView(
        String id,
        String flow,
        Job.State state,
        boolean stopped,
        long read,
        OptionalLong expected,
        Optional<Long> elapsedMillis,
        Optional<Long> silentMillis,
        List<ReceiptView> receipts,
        List<EmployeeView> employees,
        @OmitIfEmpty Optional<String> error,
        List<RejectedView> parked,
        List<String> notices) {
    private static final Duration LONG_SILENCE = Duration.ofMinutes(1);

    record EmployeeView(String id, @OmitIfEmpty Optional<String> problem, List<KeyStateView> records) {
        static EmployeeView of(ResendReport.Employee employee) {
            return new EmployeeView(
                    employee.id(),
                    employee.problem(),
                    employee.records().stream().map(KeyStateView::of).toList());
        }
    }

    static JobView of(Job job) {
        // The state is read first: once it is final, so is all that follows.
        Job.State state = job.state();
        RunMessages messages = job.runMessages();
        return new JobView(
                job.id(),
                job.flow().id(),
                state,
                job.wasCancelled(),
                messages.read(),
                messages.expected(),
                messages.elapsed().filter(any -> state == Job.State.RUNNING).map(Duration::toMillis),
                messages.silence()
                        .filter(silence -> state == Job.State.RUNNING && silence.compareTo(LONG_SILENCE) >= 0)
                        .map(Duration::toMillis),
                ReceiptView.of(messages.receipts(), job.flow().id()),
                job.employees().stream().map(EmployeeView::of).toList(),
                job.failure().map(ErrorResponses::message),
                messages.parkedRecords().stream().map(RejectedView::of).toList(),
                messages.notices());
    }
}
