package io.hcmconnect.acceptance.employee;

import static java.util.Objects.requireNonNull;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Worker;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the documentation says each person's record is, worked out from the company alone. A null is "null". */
record TrueEmployees(Company company, LocalDate day, boolean preHires) {

    /** By employee ID. A record leaves out the facts that the two vendors do not hold alike. */
    Map<String, Map<String, String>> all() {
        Map<String, Map<String, String>> records = new TreeMap<>();
        company.histories(company.now())
                .filter(history -> history.employmentOn(day).status() != Employment.Status.HIRE_RESCINDED)
                .filter(history -> preHires || history.employmentOn(day).status() != Employment.Status.FUTURE_HIRE)
                .collect(Collectors.groupingBy(history -> history.identity().workerId()))
                .forEach((id, ofPerson) -> records.put(id, of(ofPerson)));
        return records;
    }

    private Map<String, String> of(List<History> ofPerson) {
        History chosen = ofPerson.stream()
                .filter(history -> history.employmentOn(day).active())
                .findFirst()
                .or(() -> ofPerson.stream()
                        .filter(history -> nextStart(history).isPresent())
                        .findFirst())
                .orElse(ofPerson.get(ofPerson.size() - 1));
        Optional<LocalDate> firstDay = chosen.employmentOn(day).active() ? Optional.empty() : nextStart(chosen);
        LocalDate shown = firstDay.orElse(day);
        Worker worker = chosen.on(shown);
        Map<String, Object> record = new TreeMap<>();
        boolean active = firstDay.isEmpty() && worker.employment().active();
        String notWorking = firstDay.isPresent() ? "preHire" : "terminated";
        record.put("employeeId", worker.identity().workerId());
        record.put("status", active ? (worker.onLeave() ? "onLeave" : "active") : notWorking);
        record.put("active", active);
        record.put("workerType", worker.identity().contractor() ? "contingent" : "employee");
        record.put("hireDate", worker.employment().hireDate());
        record.put("originalHireDate", worker.employment().originalHireDate());
        record.put("terminationDate", worker.employment().terminationDate());
        addJob(record, requireNonNull(worker.job()), shown);
        addPay(record, worker.pay());
        // In SuccessFactors each employment has a user of its own.
        if (chosen.employments().size() == 1) {
            record.put("userName", worker.identity().userName());
        }
        record.put("firstName", worker.personal().firstName());
        record.put("lastName", worker.personal().lastName());
        // Workday has contact data for each worker, and SuccessFactors only the person's latest.
        List<Identity> records = company.byWorkerId(chosen.identity().workerId());
        if (chosen.identity().equals(records.get(records.size() - 1))) {
            addPersonal(record, worker);
        }
        Map<String, String> texts = new TreeMap<>();
        record.forEach((name, value) -> texts.put(
                name,
                value instanceof BigDecimal number
                        ? number.stripTrailingZeros().toPlainString()
                        : String.valueOf(value)));
        return texts;
    }

    private Optional<LocalDate> nextStart(History history) {
        return history.slices(Fact.Job.class).stream()
                .map(Slice::start)
                .filter(any -> preHires)
                .filter(start ->
                        start.isAfter(day) && history.employmentOn(start).active())
                .findFirst();
    }

    private void addJob(Map<String, Object> record, Fact.Job job, LocalDate shown) {
        Optional<Worker> manager = company.manager(job, shown, company.now());
        record.put("jobTitle", job.title());
        record.put("jobCode", job.profile().code());
        record.put("positionId", job.positionId());
        record.put("managerId", manager.map(one -> one.identity().workerId()).orElse(null));
        record.put("managerName", manager.map(one -> one.personal().fullName()).orElse(null));
        record.put("department", job.department().name());
        record.put("departmentId", job.department().code());
        record.put("costCenter", job.department().costCentre().name());
        record.put("costCenterId", job.department().costCentre().code());
        record.put("company", Organisation.NAME);
        record.put("location", job.location().city());
        record.put("locationId", job.location().code());
        record.put("country", job.location().country().alpha2());
        record.put("timeZone", job.location().timeZone());
        record.put("fte", job.fte());
    }

    private static void addPay(Map<String, Object> record, Fact.@Nullable Pay pay) {
        record.put("payGroup", pay == null ? null : pay.payGroup());
        record.put("basePay", pay == null ? null : pay.annualAmount());
        record.put("currency", pay == null ? null : pay.currency());
        record.put("payFrequency", pay == null ? null : "annual");
    }

    private static void addPersonal(Map<String, Object> record, Worker worker) {
        record.put("middleName", null);
        record.put("preferredName", worker.personal().preferredFirstName());
        record.put("birthDate", worker.personal().birthDate());
        record.put(
                "workEmail",
                worker.emails().of(Fact.Usage.BUSINESS).map(Fact.Email::address).orElse(null));
        record.put(
                "personalEmail",
                worker.emails().of(Fact.Usage.HOME).map(Fact.Email::address).orElse(null));
        worker.phones().all().stream()
                .filter(phone -> phone.usage() == Fact.Usage.BUSINESS)
                .forEach(phone -> record.put("workPhone", phone.formatted().replace(" ", "")));
    }
}
