package io.hcmconnect.flows;

import io.hcmconnect.sync.ResendReport;
import io.hcmconnect.sync.state.Receipt;
import java.util.List;

/**
 * What a request led to.
 *
 * @param receipts one, or one for each file that was waiting, or for each pay period that had to be closed or caught up
 * @param employees for a re-send, what became of each ID
 * @param needsAttention whether the query names an ID that nobody has
 */
public record RunReport(List<Receipt> receipts, List<ResendReport.Employee> employees, boolean needsAttention) {
    public RunReport(List<Receipt> receipts, List<ResendReport.Employee> employees) {
        this(receipts, employees, false);
    }

    public RunReport {
        receipts = List.copyOf(receipts);
        employees = List.copyOf(employees);
    }

    /** Whether a record was parked, an employee who was asked for was not sent, or the run {@link #needsAttention}. */
    public boolean hasParked() {
        return needsAttention
                || receipts.stream().anyMatch(receipt -> receipt.counts().parked() > 0)
                || employees.stream().anyMatch(employee -> employee.problem().isPresent());
    }
}
