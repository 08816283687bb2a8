package io.hcmconnect.tenants.successfactors.sfapi.compound;

import static java.util.Objects.requireNonNull;

import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Event;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.successfactors.people.Codes;
import io.hcmconnect.tenants.successfactors.people.People;
import io.hcmconnect.tenants.successfactors.sfapi.entity.RowValues;
import io.hcmconnect.tenants.successfactors.sfapi.staff.Person;
import io.hcmconnect.tenants.successfactors.sfapi.staff.Staff;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds people's trees, with slices of all dates and external codes for pick lists. Nothing in a tree depends on
 * today's date.
 *
 * @param kinds the segments wanted; a tree has its employments in any case
 * @param contingent says whether contingent, and whether other, employments are wanted
 */
record SegmentTrees(Staff staff, Set<SegmentKind> kinds, Set<ExtractionOption> options, Predicate<Boolean> contingent) {
    private static final BigDecimal FULL_WEEK = BigDecimal.valueOf(40);
    private static final Map<SegmentKind, Class<? extends Fact>> FACTS = Map.of(
            SegmentKind.PERSON, Fact.Personal.class,
            SegmentKind.ADDRESS_INFORMATION, Fact.Address.class,
            SegmentKind.PHONE_INFORMATION, Fact.Phones.class,
            SegmentKind.EMAIL_INFORMATION, Fact.Emails.class,
            SegmentKind.EMERGENCY_CONTACT_PRIMARY, Fact.EmergencyContacts.class,
            SegmentKind.JOB_INFORMATION, Fact.Job.class,
            SegmentKind.COMPENSATION_INFORMATION, Fact.Pay.class);

    /** When the employments, or any of the wanted segments, last changed. */
    Instant lastModified(Person person) {
        return person.records().stream()
                .flatMap(history -> Stream.concat(
                        Stream.of(history.employmentLastModified()),
                        kinds.stream()
                                .flatMap(kind -> Stream.ofNullable(FACTS.get(kind)))
                                .map(history::lastModified)))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** Empty if the person has no wanted employment. A rescinded hire is none. */
    Optional<Segment> of(Person person) {
        List<History> records = person.records().stream()
                .filter(history -> history.employmentOn(Slice.OPEN_END).status() != Employment.Status.HIRE_RESCINDED)
                .toList();
        List<Segment> employments = records.stream()
                .filter(history -> contingent.test(history.identity().contractor()))
                .map(this::employment)
                .toList();
        if (employments.isEmpty()) {
            return Optional.empty();
        }
        History own = records.get(records.size() - 1);
        Worker last = own.on(Slice.OPEN_END);
        List<Segment> children = new ArrayList<>(employments);
        children.addAll(slices(SegmentKind.PERSONAL_INFORMATION, () -> People.personalSlices(records), this::personal));
        children.addAll(slices(SegmentKind.ADDRESS_INFORMATION, own, Fact.Address.class, SegmentTrees::address));
        children.addAll(
                contacts(SegmentKind.PHONE_INFORMATION, own, last.phones().all(), SegmentTrees::phone));
        children.addAll(
                contacts(SegmentKind.EMAIL_INFORMATION, own, last.emails().all(), SegmentTrees::email));
        children.addAll(contacts(
                SegmentKind.EMERGENCY_CONTACT_PRIMARY,
                own,
                last.emergencyContacts().all(),
                SegmentTrees::contact));
        children.sort(Comparator.comparing(Segment::kind));
        RowValues values = stamped(person.records().get(0), own.lastModified(Fact.Personal.class))
                .put("person_id", person.personId())
                .put("person_id_external", person.externalId())
                .put("per_person_uuid", person.uuid())
                .put("logon_user_id", People.userId(own.identity()))
                .put("logon_user_name", own.identity().userName())
                .put("date_of_birth", last.personal().birthDate());
        return Optional.of(new Segment(SegmentKind.PERSON, values.map(), children));
    }

    private Segment employment(History history) {
        Employment employment = history.employmentOn(Slice.OPEN_END);
        RowValues values = stamped(history, history.employmentLastModified())
                .put("user_id", People.userId(history.identity()))
                .put(
                        "employment_id",
                        (history.identity().index() + 1) + history.identity().suffix())
                .put("assignment_class", Codes.assignmentClass(history))
                .put(Segment.START, employment.hireDate())
                .put(Segment.END, employment.terminationDate())
                .put("originalStartDate", employment.originalHireDate())
                .put("isContingentWorker", history.identity().contractor())
                .put("hiringNotCompleted", false);
        List<Segment> children = new ArrayList<>();
        children.addAll(slices(SegmentKind.JOB_INFORMATION, history, Fact.Job.class, slice -> job(history, slice)));
        children.addAll(events(SegmentKind.JOB_EVENT_INFORMATION, history, Fact.Job.class));
        children.addAll(slices(SegmentKind.COMPENSATION_INFORMATION, history, Fact.Pay.class, this::compensation));
        children.addAll(events(SegmentKind.COMPENSATION_EVENT_INFORMATION, history, Fact.Pay.class));
        return new Segment(SegmentKind.EMPLOYMENT_INFORMATION, values.map(), children);
    }

    private Segment personal(Slice<Fact.Personal> slice) {
        Fact.Personal personal = slice.value();
        RowValues values = dated(slice)
                .put("first_name", personal.firstName())
                .put("last_name", personal.lastName())
                .put("preferred_name", personal.preferredFirstName())
                .put("formal_name", personal.fullName())
                .put("gender", personal.gender())
                .put("marital_status", Codes.maritalStatus(personal.maritalStatus()))
                .put("nationality", personal.nationality().alpha3());
        List<Segment> countryData = personal.nationality().alpha3().equals("USA")
                ? List.of(leaf(
                        SegmentKind.PERSONAL_INFORMATION_USA, stamped(slice).put("country", "USA")))
                : List.of();
        return new Segment(SegmentKind.PERSONAL_INFORMATION, values.map(), countryData);
    }

    private Segment job(History history, Slice<Fact.Job> slice) {
        Fact.Job job = slice.value();
        String country = job.location().country().alpha3();
        boolean terminated = slice.source().event() == Event.TERMINATION;
        return leaf(
                SegmentKind.JOB_INFORMATION,
                withEvent(dated(slice), slice)
                        .put("emplStatus", terminated ? "T" : Codes.employeeStatus(history, slice.start()))
                        .put("company", Codes.COMPANY)
                        .put("company_territory_code", country)
                        .put("business_unit", "ACME")
                        .put("division", job.department().costCentre().name())
                        .put("department", job.department().code())
                        .put("cost_center", job.department().costCentre().code())
                        .put("location", job.location().code())
                        .put("timezone", job.location().timeZone())
                        .put("position", job.positionId())
                        .put("job_code", job.profile().code())
                        .put("job_title", job.title())
                        .put("pay_grade", "GR" + job.profile().grade())
                        .put("pay_group", job.location().country().currency())
                        .put("employee_class", Codes.employeeClass(history.identity()))
                        .put("manager_id", staff.managerId(job))
                        .put("fte", job.fte().doubleValue())
                        .put("standard_hours", job.fte().multiply(FULL_WEEK).doubleValue()));
    }

    private Segment compensation(Slice<Fact.Pay> slice) {
        Fact.Pay pay = slice.value();
        RowValues salary = dated(slice)
                .put("seq_number", slice.sequence())
                .put("pay_component", "BASE")
                .put("paycompvalue", pay.annualAmount().doubleValue())
                .put("currency_code", pay.currency())
                .put("frequency", "ANN");
        return new Segment(
                SegmentKind.COMPENSATION_INFORMATION,
                withEvent(dated(slice), slice).put("pay_group", pay.payGroup()).map(),
                List.of(leaf(SegmentKind.PAYCOMPENSATION_RECURRING, salary)));
    }

    private static Segment address(Slice<Fact.Address> slice) {
        Fact.Address address = slice.value();
        return leaf(
                SegmentKind.ADDRESS_INFORMATION,
                dated(slice)
                        .put("address_type", "home")
                        .put("address1", address.street())
                        .put("city", address.city())
                        .put("zip_code", address.postalCode())
                        .put("country", address.country().alpha3()));
    }

    private static RowValues phone(RowValues values, Fact.Phone phone) {
        return values.put("phone_type", Codes.usage(phone.usage()))
                .put("country_code", phone.dialCode())
                .put("area_code", phone.areaCode())
                .put("phone_number", phone.number())
                .put("isPrimary", phone.primary());
    }

    private static RowValues email(RowValues values, Fact.Email email) {
        return values.put("email_type", Codes.usage(email.usage()))
                .put("email_address", email.address())
                .put("isPrimary", email.primary());
    }

    private static RowValues contact(RowValues values, Fact.EmergencyContact contact) {
        return values.put("name", contact.name())
                .put("relationship", contact.relationship())
                .put("phone", contact.phone())
                .put("primary_flag", contact.primary() ? "Y" : "N");
    }

    /** Newest first, so that a client that takes the last slice for the current one is found out. */
    private <F extends Fact> List<Segment> slices(
            SegmentKind kind, History history, Class<F> fact, Function<Slice<F>, Segment> segment) {
        return slices(kind, () -> history.slices(fact), segment);
    }

    private <F extends Fact> List<Segment> slices(
            SegmentKind kind, Supplier<List<Slice<F>>> all, Function<Slice<F>, Segment> segment) {
        if (!kinds.contains(kind)) {
            return List.of();
        }
        boolean allOfDay =
                (kind == SegmentKind.JOB_INFORMATION && options.contains(ExtractionOption.ALL_JOB_CHANGES_PER_DAY))
                        || (kind == SegmentKind.COMPENSATION_INFORMATION
                                && options.contains(ExtractionOption.ALL_COMPENSATION_CHANGES_PER_DAY));
        List<Segment> slices = all.get().stream()
                .filter(slice -> allOfDay || slice.latestOfDay())
                .map(segment)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(slices);
        return slices;
    }

    private List<Segment> events(SegmentKind kind, History history, Class<? extends Fact> fact) {
        if (!kinds.contains(kind)) {
            return List.of();
        }
        return history.slices(fact).stream()
                .map(slice -> leaf(kind, withEvent(stamped(slice), slice).put(Segment.EVENT_DATE, slice.start())))
                .toList();
    }

    private <T> List<Segment> contacts(
            SegmentKind kind, History history, List<T> all, BiFunction<RowValues, T, RowValues> fill) {
        if (!kinds.contains(kind)) {
            return List.of();
        }
        Instant modified = history.lastModified(requireNonNull(FACTS.get(kind)));
        return all.stream()
                .map(one -> leaf(kind, fill.apply(stamped(history, modified), one)))
                .toList();
    }

    private static RowValues withEvent(RowValues values, Slice<?> slice) {
        return values.put("seq_number", slice.sequence())
                .put("event", Codes.event(slice.source().event()))
                .put("event_reason", Codes.eventReason(slice.source().event()));
    }

    private static RowValues dated(Slice<?> slice) {
        return stamped(slice).put(Segment.START, slice.start()).put(Segment.END, slice.end());
    }

    private static RowValues stamped(Slice<?> slice) {
        return new RowValues()
                .put(Segment.CREATED, slice.source().entered())
                .put(Segment.MODIFIED, slice.lastModified());
    }

    private static RowValues stamped(History history, Instant modified) {
        return new RowValues()
                .put(Segment.CREATED, history.transactions().get(0).entered())
                .put(Segment.MODIFIED, modified);
    }

    private static Segment leaf(SegmentKind kind, RowValues values) {
        return new Segment(kind, values.map(), List.of());
    }
}
