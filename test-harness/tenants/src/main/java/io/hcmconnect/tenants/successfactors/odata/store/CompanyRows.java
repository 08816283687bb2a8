package io.hcmconnect.tenants.successfactors.odata.store;

import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Event;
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
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import io.hcmconnect.tenants.successfactors.odata.schema.EntityType;
import io.hcmconnect.tenants.successfactors.people.Codes;
import io.hcmconnect.tenants.successfactors.people.People;
import io.hcmconnect.tenants.successfactors.picklist.Option;
import io.hcmconnect.tenants.successfactors.picklist.TenantPickLists;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns one worker's history into the rows of the person and employment entities. */
final class CompanyRows {
    static final String PAY_COMPONENT = "BASE";

    private final EntityType type;
    private final History history;
    private final CompanySnapshot staff;
    private final TenantPickLists pickLists;

    CompanyRows(EntityType type, History history, CompanySnapshot staff, TenantPickLists pickLists) {
        this.type = type;
        this.history = history;
        this.staff = staff;
        this.pickLists = pickLists;
    }

    List<EntityRow> rows() {
        Stream<EntityRow.Builder> rows = switch (type.name()) {
            case "User" -> Stream.of(user());
            case "PerPerson" -> Stream.of(person());
            case "PerPersonal" ->
                People.personalSlices(staff.personOf(history)).stream()
                        .filter(Slice::latestOfDay)
                        .map(this::personal);
            case "PerEmail" -> today().emails().all().stream().map(this::email);
            case "PerPhone" -> today().phones().all().stream().map(this::phone);
            case "PerEmergencyContacts" ->
                today().emergencyContacts().all().stream().map(this::contact);
            case "SecondaryAssignments" -> secondaryAssignments();
            case "SecondaryAssignmentsItem" -> secondaryAssignmentItems();
            case "EmpEmployment" -> Stream.of(employment());
            case "EmpJob" -> history.slices(Job.class).stream().map(this::job);
            case "EmpCompensation" -> lastOfEachDay(Pay.class).map(this::compensation);
            default -> lastOfEachDay(Pay.class).map(this::payComponent);
        };
        return rows.map(EntityRow.Builder::build).toList();
    }

    private EntityRow.Builder user() {
        Worker worker = today();
        Personal personal = worker.personal();
        // The service copies a change to the user when it takes effect, and that counts as a modification.
        Instant modified = Stream.of(Job.class, Personal.class)
                .flatMap(kind -> history.slices(kind).stream().map(Slice::start))
                .filter(start -> !start.isAfter(staff.today()))
                .map(start -> start.atStartOfDay().toInstant(ZoneOffset.UTC))
                .reduce(history.lastModified(), (one, other) -> one.isAfter(other) ? one : other);
        EntityRow.Builder row = row(modified)
                .set("status", Codes.userStatus(worker.employment()))
                .set("username", history.identity().userName())
                .set("empId", history.identity().workerId())
                .set("firstName", personal.firstName())
                .set("lastName", personal.lastName())
                .set("nickname", personal.preferredFirstName())
                .set("defaultFullName", personal.fullName())
                .set("gender", personal.gender())
                .set("defaultLocale", Option.DEFAULT_LOCALE)
                .set("hireDate", worker.employment().hireDate())
                .set(
                        "email",
                        worker.emails().of(Usage.BUSINESS).map(Email::address).orElse(null));
        worker.phones().all().stream()
                .filter(phone -> phone.usage() == Usage.BUSINESS)
                .forEach(phone -> row.set("businessPhone", phone.formatted()));
        Job job = worker.job();
        return job == null
                ? row
                : row.set("title", job.title())
                        .set("department", job.department().name())
                        .set("location", job.location().city())
                        .set("country", job.location().country().name())
                        .set("jobCode", job.profile().code())
                        .set("_manager", staff.managerOf(job));
    }

    /** A new name is a change of the child, PerPersonal, and leaves this timestamp alone. */
    private EntityRow.Builder person() {
        Identity first = staff.personOf(history).get(0).identity();
        LocalDate born = history.on(Slice.OPEN_END).personal().birthDate();
        return row(entered(Personal.class, personal -> personal.birthDate().equals(born)))
                .set("personId", first.index() + 1)
                .set("perPersonUuid", first.wid().toUpperCase(Locale.ROOT))
                .set("dateOfBirth", born);
    }

    private EntityRow.Builder personal(Slice<Personal> slice) {
        Personal personal = slice.value();
        return slice(slice)
                .set("firstName", personal.firstName())
                .set("lastName", personal.lastName())
                .set("preferredName", personal.preferredFirstName())
                .set("gender", personal.gender())
                .set("nationality", personal.nationality().alpha3())
                .set("maritalStatus", option("ecMaritalStatus", Codes.maritalStatus(personal.maritalStatus())));
    }

    private EntityRow.Builder email(Email email) {
        return row(entered(Emails.class, emails -> emails.all().contains(email)))
                .set("emailType", option("ecEmailType", Codes.usage(email.usage())))
                .set("emailAddress", email.address())
                .set("isPrimary", email.primary());
    }

    private EntityRow.Builder phone(Phone phone) {
        return row(entered(Phones.class, phones -> phones.all().contains(phone)))
                .set("phoneType", option("ecPhoneType", Codes.usage(phone.usage())))
                .set("countryCode", phone.dialCode().isEmpty() ? null : phone.dialCode())
                .set("areaCode", phone.areaCode().isEmpty() ? null : phone.areaCode())
                .set("phoneNumber", phone.number())
                .set("isPrimary", phone.primary());
    }

    private EntityRow.Builder contact(EmergencyContact contact) {
        return row(entered(EmergencyContacts.class, contacts -> contacts.all().contains(contact)))
                .set("name", contact.name())
                .set("relationship", option("relation", contact.relationship()))
                .set("phone", contact.phone())
                .set("primaryFlag", contact.primary() ? "Y" : "N");
    }

    /** An employment is undated, so it shows a start or an end as soon as that is entered. */
    private EntityRow.Builder employment() {
        Employment employment = history.employmentOn(Slice.OPEN_END);
        return row(history.employmentLastModified())
                .set("startDate", employment.hireDate())
                .set("originalStartDate", employment.originalHireDate())
                .set("endDate", employment.terminationDate())
                .set("lastDateWorked", employment.terminationDate())
                .set("assignmentClass", Codes.assignmentClass(history))
                .set("isContingentWorker", history.identity().contractor());
    }

    /** A slice starts with each second job, and lists all that have started. */
    private Stream<EntityRow.Builder> secondaryAssignments() {
        NavigableSet<LocalDate> starts =
                secondJobs().map(CompanyRows::startOf).collect(Collectors.toCollection(TreeSet::new));
        return starts.stream()
                .map(start -> EntityRow.of(type)
                        .set("externalCode", history.identity().workerId())
                        .set("effectiveStartDate", start)
                        .set(
                                "effectiveEndDate",
                                Optional.ofNullable(starts.higher(start))
                                        .map(next -> next.minusDays(1))
                                        .orElse(Slice.OPEN_END))
                        .set("_slice", history.identity().workerId() + "/" + start));
    }

    private Stream<EntityRow.Builder> secondaryAssignmentItems() {
        return secondJobs()
                .map(CompanyRows::startOf)
                .distinct()
                .flatMap(start -> secondJobs()
                        .filter(job -> !startOf(job).isAfter(start))
                        .map(job -> EntityRow.of(type)
                                .set(
                                        "SecondaryAssignments_externalCode",
                                        history.identity().workerId())
                                .set("SecondaryAssignments_effectiveStartDate", start)
                                .set(
                                        "externalCode",
                                        job.identity().wid() + job.identity().suffix())
                                .set("usersSysId", People.userId(job.identity()))
                                .set("_slice", history.identity().workerId() + "/" + start)));
    }

    private Stream<History> secondJobs() {
        return staff.personOf(history).stream()
                .flatMap(record -> record.employments().stream())
                .filter(one -> one.is(Fact.SecondJob.Kind.CONCURRENT));
    }

    private static LocalDate startOf(History employment) {
        return employment.employmentOn(Slice.OPEN_END).hireDate();
    }

    private EntityRow.Builder job(Slice<Job> slice) {
        Job job = slice.value();
        return event(slice)
                .set("seqNumber", slice.sequence())
                .set("effectiveLatestChange", slice.latestOfDay())
                .set("company", Codes.COMPANY)
                .set("jobCode", job.profile().code())
                .set("jobTitle", job.title())
                .set("department", job.department().code())
                .set("costCenter", job.department().costCentre().code())
                .set("location", job.location().code())
                .set("timezone", job.location().timeZone())
                .set("position", job.positionId())
                .set("managerId", staff.managerOf(job))
                .set("fte", job.fte())
                .set("emplStatus", option("employee-status", Codes.employeeStatus(history, slice.start())))
                .set("employeeClass", option("EMPLOYEECLASS", Codes.employeeClass(history.identity())))
                .set(
                        "countryOfCompany",
                        option("ISOCountryList", job.location().country().alpha3()));
    }

    private EntityRow.Builder compensation(Slice<Pay> slice) {
        return event(slice).set("payGroup", slice.value().payGroup());
    }

    private EntityRow.Builder payComponent(Slice<Pay> slice) {
        return slice(slice)
                .set("payComponent", PAY_COMPONENT)
                .set("seqNumber", 1)
                .set("paycompvalue", slice.value().annualAmount())
                .set("currencyCode", slice.value().currency())
                .set("frequency", "ANN");
    }

    private EntityRow.Builder event(Slice<?> slice) {
        Event event = slice.source().event();
        return slice(slice)
                .set("event", option("event", Codes.event(event)))
                .set("eventReason", Codes.eventReason(event));
    }

    private EntityRow.Builder slice(Slice<?> slice) {
        return row(slice.source().entered(), slice.lastModified())
                .set("startDate", slice.start())
                .set("endDate", slice.end());
    }

    private EntityRow.Builder row(Instant modified) {
        return row(history.transactions().get(0).entered(), modified);
    }

    private EntityRow.Builder row(Instant created, Instant modified) {
        EntityRow.Builder row =
                EntityRow.of(type).audited(created.isAfter(modified) ? modified : created, modified, "admin");
        if (type.properties().containsKey("userId")) {
            row.set("userId", People.userId(history.identity()));
        }
        return type.properties().containsKey("personIdExternal")
                ? row.set("personIdExternal", history.identity().workerId())
                : row;
    }

    /** When one member of an undated list took its present value. Its neighbours' changes do not count. */
    private <F extends Fact> Instant entered(Class<F> kind, Predicate<F> holdsMember) {
        Instant entered = history.transactions().get(0).entered();
        boolean held = false;
        for (Transaction next : history.transactions()) {
            if (history.subjectOf(next).fact(kind).isPresent()) {
                boolean holds = next.fact(kind).filter(holdsMember).isPresent();
                if (next.logged() && (next.event() == Event.RESCIND || (holds && !held))) {
                    entered = next.entered();
                }
                held = holds;
            }
        }
        return entered;
    }

    private <F extends Fact> Stream<Slice<F>> lastOfEachDay(Class<F> kind) {
        return history.slices(kind).stream().filter(Slice::latestOfDay);
    }

    private Worker today() {
        return history.on(staff.today());
    }

    private String option(String list, String code) {
        return Long.toString(pickLists.list(list).byCode(code).id());
    }
}
