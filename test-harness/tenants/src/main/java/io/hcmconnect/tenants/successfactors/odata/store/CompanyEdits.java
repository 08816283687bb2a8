package io.hcmconnect.tenants.successfactors.odata.store;

import io.hcmconnect.tenants.company.Editor;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.Fact.Email;
import io.hcmconnect.tenants.company.Fact.Emails;
import io.hcmconnect.tenants.company.Fact.EmergencyContact;
import io.hcmconnect.tenants.company.Fact.EmergencyContacts;
import io.hcmconnect.tenants.company.Fact.Job;
import io.hcmconnect.tenants.company.Fact.Pay;
import io.hcmconnect.tenants.company.Fact.Personal;
import io.hcmconnect.tenants.company.Fact.Phone;
import io.hcmconnect.tenants.company.Fact.Phones;
import io.hcmconnect.tenants.company.Fact.Usage;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.successfactors.odata.schema.EntityType;
import io.hcmconnect.tenants.successfactors.odata.schema.ODataFault;
import io.hcmconnect.tenants.successfactors.people.Codes;
import io.hcmconnect.tenants.successfactors.picklist.Option;
import io.hcmconnect.tenants.successfactors.picklist.TenantPickLists;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Turns a change to one worker's rows into edits of the company. What the company cannot hold is refused. */
final class CompanyEdits {
    private final History history;
    private final CompanySnapshot staff;
    private final TenantPickLists pickLists;
    private final Editor editor;
    private final List<Runnable> edits = new ArrayList<>();

    CompanyEdits(History history, CompanySnapshot staff, TenantPickLists pickLists) {
        this.history = history;
        this.staff = staff;
        this.pickLists = pickLists;
        this.editor = staff.company().edit();
    }

    Runnable prepare(EntityType type, List<EntityRow> before, List<EntityRow> after) {
        switch (type.name()) {
            case "PerEmail" ->
                replace(new Emails(after.stream()
                        .map(this::email)
                        .sorted(Comparator.comparing(Email::usage))
                        .toList()));
            case "PerPhone" ->
                replace(new Phones(after.stream()
                        .map(this::phone)
                        .sorted(Comparator.comparing(Phone::usage))
                        .toList()));
            case "PerEmergencyContacts" ->
                replace(new EmergencyContacts(after.stream().map(this::contact).toList()));
            case "PerPerson" -> after.forEach(row -> birth(row.date("dateOfBirth")));
            case "EmpEmployment" -> after.forEach(row -> start(before.get(0), row));
            case "PerPersonal" ->
                slices(Personal.class, ofThisRecord(before, before), ofThisRecord(after, before), this::personal);
            case "EmpJob" -> slices(Job.class, before, after, (row, old) -> job(row));
            case "EmpCompensation" -> slices(Pay.class, before, after, (row, old) -> old);
            default -> slices(Pay.class, before, after, CompanyEdits::pay);
        }
        return () -> edits.forEach(Runnable::run);
    }

    /** Without the untouched slices of an earlier contract. One that is touched stays, and is refused. */
    private List<EntityRow> ofThisRecord(List<EntityRow> rows, List<EntityRow> stored) {
        LocalDate first = history.employmentOn(Slice.OPEN_END).originalHireDate();
        return rows.stream()
                .filter(row -> !row.date("startDate").isBefore(first) || !stored.contains(row))
                .toList();
    }

    private void replace(Fact fact) {
        Worker worker = history.on(staff.today());
        if (!List.of(worker.emails(), worker.phones(), worker.emergencyContacts())
                .contains(fact)) {
            edits.add(() -> editor.change(history.identity().index(), fact));
        }
    }

    private <F extends Fact> void slices(
            Class<F> kind, List<EntityRow> before, List<EntityRow> after, BiFunction<EntityRow, F, F> read) {
        for (EntityRow gone : before) {
            if (after.stream().noneMatch(row -> row.compareKey(gone) == 0)) {
                Slice<F> slice = sliceFor(kind, gone);
                if (slice.source().event() != slice.value().changedBy()) {
                    throw ODataFault.badRequest("The record of a hire, a rehire or a termination cannot be deleted");
                }
                edits.add(() -> editor.rescind(slice.source()));
            }
        }
        for (EntityRow row : after) {
            Slice<F> slice = sliceFor(kind, row);
            F fact = read.apply(row, slice.value());
            if (before.stream().noneMatch(old -> old.compareKey(row) == 0)) {
                edits.add(() -> editor.change(history.identity().index(), row.date("startDate"), fact));
            } else if (!fact.equals(slice.value())) {
                if (slice.source().fact(kind).isEmpty()) {
                    throw ODataFault.badRequest("The record of a termination cannot be changed");
                }
                edits.add(() -> editor.correct(slice.source(), fact));
            }
        }
    }

    /** The slice that the row is, or else the one that it follows. */
    private <F extends Fact> Slice<F> sliceFor(Class<F> kind, EntityRow row) {
        LocalDate start = row.date("startDate");
        int sequence = kind == Job.class ? ((BigDecimal) row.need("seqNumber")).intValue() : Integer.MAX_VALUE;
        return history.slices(kind).stream()
                .filter(slice ->
                        slice.start().isBefore(start) || (slice.start().equals(start) && slice.sequence() <= sequence))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> ODataFault.badRequest("The employee has no such record on or before " + start));
    }

    private void birth(LocalDate date) {
        for (Slice<Personal> slice : history.slices(Personal.class)) {
            Personal old = slice.value();
            if (!old.birthDate().equals(date)) {
                edits.add(() -> editor.correct(
                        slice.source(),
                        new Personal(
                                old.firstName(),
                                old.lastName(),
                                old.preferredFirstName(),
                                old.gender(),
                                date,
                                old.maritalStatus(),
                                old.nationality())));
            }
        }
    }

    private void start(EntityRow before, EntityRow after) {
        if (before.compareKey(after) != 0) {
            throw ODataFault.badRequest("The user belongs to another person");
        }
        LocalDate start = before.date("startDate");
        history.slices(Job.class).stream()
                .filter(slice -> slice.start().equals(start) && !start.equals(after.date("startDate")))
                .limit(1)
                .forEach(slice -> edits.add(() -> editor.move(slice.source(), after.date("startDate"))));
    }

    private Email email(EntityRow row) {
        return new Email(usage(row, "emailType"), row.text("emailAddress"), (Boolean) row.need("isPrimary"));
    }

    private Phone phone(EntityRow row) {
        return new Phone(
                usage(row, "phoneType"),
                Objects.toString(row.get("countryCode"), ""),
                Objects.toString(row.get("areaCode"), ""),
                row.text("phoneNumber"),
                (Boolean) row.need("isPrimary"));
    }

    private EmergencyContact contact(EntityRow row) {
        return new EmergencyContact(
                row.text("name"), code(row, "relationship"), row.text("phone"), "Y".equals(row.get("primaryFlag")));
    }

    private Personal personal(EntityRow row, Personal old) {
        return new Personal(
                row.text("firstName"),
                row.text("lastName"),
                row.text("preferredName"),
                row.text("gender"),
                old.birthDate(),
                oneOf(List.of("Single", "Married"), Codes::maritalStatus, code(row, "maritalStatus")),
                oneOf(Organisation.COUNTRIES, Organisation.Country::alpha3, row.text("nationality")));
    }

    private Job job(EntityRow row) {
        int manager = row.get("managerId") == null
                ? Job.NO_MANAGER
                : staff.user(row.text("managerId"))
                        .orElseThrow(() -> ODataFault.badRequest("Invalid managerId " + row.text("managerId")))
                        .identity()
                        .index();
        return new Job(
                row.text("position"),
                oneOf(Organisation.JOB_PROFILES, Organisation.JobProfile::code, row.text("jobCode")),
                row.text("jobTitle"),
                oneOf(Organisation.DEPARTMENTS, Organisation.Department::code, row.text("department")),
                oneOf(Organisation.LOCATIONS, Organisation.Location::code, row.text("location")),
                manager,
                (BigDecimal) row.need("fte"));
    }

    private static Pay pay(EntityRow row, Pay old) {
        oneOf(List.of(CompanyRows.PAY_COMPONENT), Function.identity(), row.text("payComponent"));
        Pay pay = new Pay((BigDecimal) row.need("paycompvalue"), row.text("currencyCode"));
        return pay.currency().equals(old.currency()) ? pay.withPayGroup(old.payGroup()) : pay;
    }

    private Usage usage(EntityRow row, String property) {
        return oneOf(List.of(Usage.values()), Codes::usage, code(row, property));
    }

    private String code(EntityRow row, String property) {
        return pickLists
                .option(Long.parseLong(row.text(property)))
                .map(Option::code)
                .orElseThrow(() -> ODataFault.badRequest("Invalid " + property + " " + row.text(property)));
    }

    private static <T> T oneOf(List<T> choices, Function<T, String> codeOf, String code) {
        return choices.stream()
                .filter(choice -> codeOf.apply(choice).equals(code))
                .findFirst()
                .orElseThrow(() -> ODataFault.badRequest("Invalid value " + code + ": there is no such object"));
    }
}
