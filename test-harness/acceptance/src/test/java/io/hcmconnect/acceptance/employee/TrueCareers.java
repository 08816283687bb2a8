package io.hcmconnect.acceptance.employee;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Transaction;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** When people have joined and left, worked out from the company alone. */
record TrueCareers(Company company) {
    /** Those that a day's record shows, oldest first, each as the event and its date. */
    List<String> of(String employeeId, LocalDate upTo) {
        List<History> records = recordsOf(employeeId);
        List<LocalDate> days = records.stream()
                .flatMap(record -> record.transactions().stream())
                .map(Transaction::effective)
                .flatMap(day -> Stream.of(day, day.plusDays(1)))
                .filter(day -> !day.isAfter(upTo))
                .distinct()
                .sorted()
                .toList();
        List<String> milestones = new ArrayList<>();
        for (LocalDate day : days) {
            boolean before = isEmployed(employeeId, day.minusDays(1));
            if (before && !isEmployed(employeeId, day)) {
                milestones.add("TERMINATION " + day.minusDays(1));
            } else if (!before && isEmployed(employeeId, day)) {
                milestones.add((milestones.isEmpty() ? "HIRE " : "REHIRE ") + day);
            }
        }
        return milestones;
    }

    boolean isEmployed(String employeeId, LocalDate day) {
        return recordsOf(employeeId).stream()
                .anyMatch(record -> record.employmentOn(day).active());
    }

    private List<History> recordsOf(String employeeId) {
        return company.byWorkerId(employeeId).stream()
                .flatMap(identity -> company.history(identity.index()).stream())
                .toList();
    }
}
