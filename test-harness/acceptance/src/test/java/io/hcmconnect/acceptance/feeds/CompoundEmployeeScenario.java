package io.hcmconnect.acceptance.feeds;

import static io.hcmconnect.spi.query.Filter.field;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.changes.FeedRequest.PayPeriod;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.state.FeedPosition;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Organisation;
import io.hcmconnect.tenants.company.Slice;
import io.hcmconnect.tenants.successfactors.people.People;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * CompoundEmployee under one of several filters. The target applies the action codes, and marks a record as spoilt when
 * a delta does not fit what it holds.
 */
public final class CompoundEmployeeScenario implements Scenario {
    private static final int PERIOD_DAYS = 14;
    private static final int FIRST_PERSON_ID = 1000;
    private static final Selection EVERYBODY = new Selection(Filter.all(), person -> true);

    /** @param matches gets a person's employments */
    private record Selection(Filter filter, Predicate<List<History>> matches) {}

    private final Company company;
    private final Selection selection;
    private final Query query;
    private Optional<PayPeriod> period;

    CompoundEmployeeScenario(Random random, Company company, boolean byPeriod) {
        this(company, selection(random, company), byPeriod, random);
    }

    private CompoundEmployeeScenario(Company company, Selection selection, boolean byPeriod, Random random) {
        this.company = company;
        this.selection = selection;
        period = byPeriod ? Optional.of(periodFrom(company.startDay().minusDays(3))) : Optional.empty();
        query = Query.of("CompoundEmployee")
                .withSelect(List.of(
                        "person",
                        "personal_information",
                        "email_information",
                        "job_information",
                        "paycompensation_recurring"))
                .withFilter(selection.filter())
                .withPageSize(random.nextInt(3) == 0 ? 6 : 100)
                .withOption("resultOptions", random.nextBoolean() ? "changedSegmentsOnly" : "");
    }

    /** With no filter and no period. */
    public static CompoundEmployeeScenario ofEverybody(Random random, Company company) {
        return new CompoundEmployeeScenario(company, EVERYBODY, false, random);
    }

    private static Selection selection(Random random, Company company) {
        List<String> departments = Organisation.DEPARTMENTS.subList(1, 4).stream()
                .map(Organisation.Department::code)
                .toList();
        List<String> ids = company.histories(company.now())
                .skip(3)
                .map(worker -> worker.identity().workerId())
                .toList();
        return switch (random.nextInt(6)) {
            case 0, 1 ->
                new Selection(
                        field("department").in(departments),
                        person -> person.stream()
                                .flatMap(employment -> standing(employment, Fact.Job.class))
                                .anyMatch(job -> departments.contains(
                                        job.value().department().code())));
            case 2 ->
                new Selection(
                        field("person_id_external").in(ids),
                        person -> ids.contains(person.get(0).identity().workerId()));
            default -> EVERYBODY;
        };
    }

    private static PayPeriod periodFrom(LocalDate first) {
        return new PayPeriod(first, first.plusDays(PERIOD_DAYS - 1));
    }

    /** Moves on to the next period once the stored one is over. */
    @Override
    public void prepare(FeedPosition stored, Instant now) {
        LocalDate today = LocalDate.ofInstant(now, ZoneOffset.UTC);
        stored.period()
                .map(CompoundEmployeeScenario::periodFrom)
                .filter(last -> today.isAfter(last.to()))
                .ifPresent(last -> period = Optional.of(periodFrom(last.to().plusDays(1))));
    }

    @Override
    public FeedRequest request() {
        return new FeedRequest(query, period, Set.of());
    }

    private LocalDate horizon() {
        return period.map(PayPeriod::to).orElse(Slice.OPEN_END);
    }

    @Override
    public Map<String, JsonNode> truth(History worker, Instant now) {
        List<History> records = Employments.ofPerson(company, worker);
        List<History> employments =
                records.stream().filter(one -> !Life.milestones(one).isEmpty()).toList();
        boolean due = employments.stream()
                .anyMatch(one ->
                        !one.employmentOn(Slice.OPEN_END).originalHireDate().isAfter(horizon()));
        if (!records.get(0).identity().equals(worker.identity())
                || !due
                || !selection.matches().test(employments)) {
            return Map.of();
        }
        Timelines lines = new Timelines();
        History own = employments.get(employments.size() - 1);
        // The name is the person's, so that of a contract holds until the employee's begins.
        employments.forEach(one -> draw(lines, "name", one, Fact.Personal.class, Fact.Personal::lastName));
        own.on(Slice.OPEN_END)
                .emails()
                .all()
                .forEach(email -> lines.set(
                        "email " + email.usage().name().replace("HOME", "P").charAt(0),
                        Timelines.ALWAYS,
                        Slice.OPEN_END,
                        email.address()));
        for (History employment : employments) {
            String user = People.userId(employment.identity());
            draw(lines, "title " + user, employment, Fact.Job.class, Fact.Job::title);
            draw(
                    lines,
                    "department " + user,
                    employment,
                    Fact.Job.class,
                    job -> job.department().code());
            draw(lines, "pay " + user, employment, Fact.Pay.class, pay -> plain(pay.annualAmount()));
        }
        return Map.of(String.valueOf(FIRST_PERSON_ID + worker.identity().index()), lines.upTo(horizon()));
    }

    private static <F extends Fact> void draw(
            Timelines lines, String name, History history, Class<F> kind, Function<F, String> value) {
        standing(history, kind)
                .forEach(slice -> lines.set(name, slice.start(), slice.end(), value.apply(slice.value())));
    }

    private static <F extends Fact> Stream<Slice<F>> standing(History history, Class<F> kind) {
        return history.slices(kind).stream().filter(Slice::latestOfDay);
    }

    @Override
    public JsonNode apply(Optional<JsonNode> held, Change change) {
        Timelines lines = held.filter(kept -> change.kind() == Change.Kind.DELTA)
                .map(Timelines::of)
                .orElseGet(Timelines::new);
        JsonNode person = JsonTrees.read(change.record().orElseThrow()).required("person");
        person.path("personal_information").forEach(slice -> apply(lines, "name", slice, "last_name"));
        person.path("email_information")
                .forEach(email ->
                        apply(lines, "email " + email.required("email_type").asText(), email, "email_address"));
        for (JsonNode employment : person.path("employment_information")) {
            String user = employment.required("user_id").asText();
            for (JsonNode job : employment.path("job_information")) {
                apply(lines, "title " + user, job, "job_title");
                apply(lines, "department " + user, job, "department");
            }
            FieldPath.plain("compensation_information/paycompensation_recurring")
                    .values(employment)
                    .forEach(pay -> apply(lines, "pay " + user, pay, "paycompvalue"));
        }
        return lines.upTo(horizon());
    }

    private void apply(Timelines lines, String name, JsonNode segment, String field) {
        LocalDate first = LocalDate.parse(segment.path("start_date").asText(Timelines.ALWAYS.toString()));
        LocalDate last = LocalDate.parse(segment.path("end_date").asText(Slice.OPEN_END.toString()));
        String action = segment.path("action").asText("INSERT");
        String value = text(segment.required(field));
        JsonNode previous = segment.path("previous").path(field);
        String expected = action.equals("INSERT") ? Timelines.NOTHING : previous.isValueNode() ? text(previous) : value;
        if (!lines.on(name, first).equals(expected) || first.isAfter(horizon())) {
            lines.set("spoilt", Timelines.ALWAYS, Slice.OPEN_END, action + " of " + name + " from " + first);
        }
        if (!action.equals("NO_CHANGE")) {
            lines.set(name, first, last, action.equals("DELETE") ? Timelines.NOTHING : value);
        }
    }

    private static String text(JsonNode value) {
        return value.isNumber() ? plain(value.decimalValue()) : value.asText();
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
