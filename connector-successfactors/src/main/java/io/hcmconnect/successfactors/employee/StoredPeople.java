package io.hcmconnect.successfactors.employee;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.sfapi.compound.CompoundEmployeeSource;
import io.hcmconnect.successfactors.sfapi.compound.CompoundRules;
import io.hcmconnect.successfactors.sfapi.compound.QueryMode;
import io.hcmconnect.successfactors.sfapi.compound.ResultOption;
import io.hcmconnect.successfactors.sfapi.session.ServiceError;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads CompoundEmployee, the only API that tells what was stored at an earlier moment. */
final class StoredPeople {
    private static final Set<Kind> REFUSALS =
            Set.of(Kind.PERMISSION, Kind.AUTHENTICATION, Kind.REFUSED, Kind.VERSION, Kind.INVALID);
    private static final String ID = "person_id_external";
    private static final FieldPath ID_PATH = FieldPath.plain("person/" + ID);

    private final QueryOperation queries;
    private final Query plain;
    private boolean tried;
    private Optional<String> refusal = Optional.empty();

    /** Asks only for the segments that these fields need, so that pay travels only when it is named. */
    StoredPeople(QueryOperation queries, Collection<FieldSource> sources) {
        this.queries = queries;
        Set<String> segments = new TreeSet<>(List.of("person", StoredPerson.EMPLOYMENT, StoredPerson.JOB));
        sources.stream()
                .map(source -> source.mainPath().names().replaceFirst("managerEmploymentNav/.*", ""))
                .flatMap(path -> Stream.of(path.split("/")))
                .forEach(step -> StoredPerson.NAVIGATIONS.forEach((segment, navigation) -> {
                    if (navigation.equals(step)) {
                        segments.add(segment);
                    }
                }));
        plain = Query.of(CompoundEmployeeSource.NAME).withSelect(List.copyOf(segments));
    }

    static boolean reaches(Instant moment, Instant now) {
        return moment.minusSeconds(1).isAfter(CompoundRules.earliest(now));
    }

    /** Tries one snapshot, the first time that it is asked. */
    Optional<String> whyRefused(Supplier<Instant> now) {
        if (!tried) {
            try {
                queries.read(snapshot(plain.withFilter(Filter.field(ID).eq("-")), now.get()))
                        .toList();
            } catch (ConnectorException e) {
                // A login that was granted and then lost says nothing of what the account may use.
                if (!REFUSALS.contains(e.kind()) || ServiceError.is(ServiceError.INVALID_SESSION, e)) {
                    throw e;
                }
                refusal = Optional.of(
                        "That needs CompoundEmployee, with auditing switched on, and the permissions 'SFAPI User Login' and"
                                + " 'Employee Central HRIS SOAP API'. " + e.getMessage());
            }
            tried = true;
        }
        return refusal;
    }

    Results<String> editedSince(Instant moment) {
        Query delta = plain.withFilter(Filter.field(CompoundRules.LAST_MODIFIED)
                        .gt(moment.truncatedTo(ChronoUnit.SECONDS).minusSeconds(1)))
                .withOption(QueryMode.OPTION.name(), QueryMode.DELTA.toString())
                .withOption(ResultOption.OPTION.name(), ResultOption.CHANGED_SEGMENTS_ONLY.toString());
        return new FlatMappedResults<ReadItem, String>(queries.read(delta)) {
            @Override
            protected void accept(ReadItem item) {
                if (item instanceof Document document) {
                    ID_PATH.text(JsonTrees.read(document.json())).ifPresent(this::emit);
                } else if (item instanceof Rejected rejected) {
                    rejected.employeeId().ifPresent(this::emit);
                }
            }
        };
    }

    Map<String, StoredPerson> now(List<String> employeeIds, Map<String, String> unreadable) {
        return read(among(employeeIds), employeeIds, unreadable);
    }

    Map<String, StoredPerson> at(Instant moment, List<String> employeeIds, Map<String, String> unreadable) {
        Query query = snapshot(among(employeeIds), moment);
        if (new ValidationErrors().attempt(() -> queries.shape(query)).isEmpty()) {
            employeeIds.forEach(id -> unreadable.put(
                    id,
                    "What was stored at %s is no longer known, as CompoundEmployee reaches back three months. Start a new baseline."
                            .formatted(moment)));
            return Map.of();
        }
        return read(query, employeeIds, unreadable);
    }

    private Query among(List<String> employeeIds) {
        return plain.withFilter(Filter.field(ID).in(employeeIds));
    }

    private static Query snapshot(Query query, Instant moment) {
        return query.withFilter(query.filter()
                        .and(Filter.field(CompoundRules.SNAPSHOT_DATE).eq(moment.truncatedTo(ChronoUnit.SECONDS))))
                .withOption(QueryMode.OPTION.name(), QueryMode.SNAPSHOT.toString());
    }

    private Map<String, StoredPerson> read(Query query, List<String> employeeIds, Map<String, String> unreadable) {
        Map<String, StoredPerson> people = new HashMap<>();
        List<String> anonymous = new ArrayList<>();
        try (Results<ReadItem> items = queries.read(query)) {
            items.forEachRemaining(item -> {
                if (item instanceof Document document) {
                    JsonNode employee = JsonTrees.read(document.json());
                    ID_PATH.text(employee).ifPresent(id -> {
                        people.put(id, new StoredPerson(employee.path("person")));
                        if (employee.has("log") && employee.findValue("unknown") != null) {
                            unreadable.put(
                                    id,
                                    "CompoundEmployee has left out a field of this employee. Query their segments with CompoundEmployee to see which, and why.");
                        }
                    });
                } else if (item instanceof Rejected rejected) {
                    rejected.employeeId()
                            .ifPresentOrElse(
                                    id -> unreadable.put(id, rejected.reason()),
                                    () -> anonymous.add(rejected.reason()));
                }
            });
        }
        // A rejection without an ID could be that of any employee who is missing from the reply.
        anonymous.forEach(reason ->
                employeeIds.stream().filter(id -> !people.containsKey(id)).forEach(id -> unreadable.put(id, reason)));
        return people;
    }
}
