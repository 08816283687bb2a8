package io.hcmconnect.workday.employee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hcmconnect.engine.employee.EmployeeStatus;
import io.hcmconnect.engine.employee.Employment;
import io.hcmconnect.engine.employee.EmploymentRequest;
import io.hcmconnect.engine.employee.Person;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.spill.Codecs;
import io.hcmconnect.engine.spill.DiskSort;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.workday.session.ValidationFault;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * One read of people. Somebody can be both an employee and a contingent worker under one ID, and the two workers can be on
 * any pages. An employee at work is passed on at once, since no other worker could stand for that person. All others wait on
 * disk, by ID, until the last page has come.
 */
final class PeopleRead implements AutoCloseable {

    private static final int BATCH = 400;

    private final QueryOperation queries;
    private final WorkerQueries workers;
    private final WorkerValues values;
    private final LocalDate day;
    private final Consumer<Person> people;
    private final Sink remarks;

    /** The IDs of those who have been passed on or rejected. */
    private final KeySet settled = new KeySet();

    /** Workers and rejections, with the employee ID as their key. */
    private final DiskSort<Map.Entry<String, ReadItem>, String> waiting =
            new DiskSort<>(Codecs.entry(Codecs.TEXT, Codecs.READ_ITEM), Map.Entry::getKey, String::compareTo);

    PeopleRead(
            QueryOperation queries, WorkerQueries workers, WorkerValues values, Consumer<Person> people, Sink remarks) {
        this.queries = queries;
        this.workers = workers;
        this.values = values;
        this.day = workers.request().day().orElseThrow();
        this.people = people;
        this.remarks = remarks;
    }

    void run(Narrowing narrowing) {
        readWorkers(narrowing);
        Map<String, List<ReadItem>> batch = new LinkedHashMap<>();
        waiting.sorted().forEachRemaining(entry -> {
            if (batch.size() == BATCH && !batch.containsKey(entry.getKey())) {
                settle(batch, narrowing);
                batch.clear();
            }
            if (settled.contains(entry.getKey())) {
                noteOverlap(entry.getKey(), entry.getValue());
            } else {
                batch.computeIfAbsent(entry.getKey(), id -> new ArrayList<>()).add(entry.getValue());
            }
        });
        settle(batch, narrowing);
        for (String id : narrowing.ids().orElse(Set.of())) {
            if (!settled.contains(id)) {
                remarks.add(rejection(
                                Rejected.Code.UNKNOWN_ID,
                                id,
                                "Workday knows no employee or contingent worker '%s'.".formatted(id))
                        .at(Place.FILTER));
            }
        }
    }

    private void readWorkers(Narrowing narrowing) {
        try (Results<ReadItem> items = queries.read(workers.values(narrowing.ofWorkers()))) {
            if (items.hasNext() && workers.request().filter().equals(Filter.all())) {
                items.expected().ifPresent(remarks::expect);
            }
            items.forEachRemaining(this::take);
        } catch (ValidationFault fault) {
            if (!narrowing.isRefusedBy(fault)) {
                throw fault;
            }
            // That is said of the first page, so nobody has come yet.
            readWorkers(narrowing.inAnyDepartment());
        }
    }

    private void take(ReadItem item) {
        JsonNode worker = item instanceof Document document ? values.parse(document) : MissingNode.getInstance();
        employeeId(item, worker).ifPresent(id -> {
            Optional<Employment> atWork = values.employment(worker, id, day)
                    .filter(one -> one.kind() == Employment.Kind.PRIMARY && isUnderWay(one));
            if (atWork.isPresent() && settled.add(id)) {
                people.accept(new Person(id, List.of(atWork.get())));
            } else {
                // Only what was parsed waits, which is a small part of a worker.
                waiting.add(Map.entry(
                        id, item instanceof Document document ? document.withJson(JsonTrees.write(worker)) : item));
            }
        });
    }

    /** What is about nobody in particular is passed on as it is. */
    private Optional<String> employeeId(ReadItem item, JsonNode worker) {
        Optional<String> id =
                item instanceof Rejected rejected ? rejected.employeeId() : WorkerValues.employeeId(worker);
        if (id.isEmpty() && item instanceof Document document) {
            remarks.add(
                    new Rejected(
                            Rejected.Code.INCOMPLETE,
                            document.key(),
                            "Workday sent this worker without an ID. Check in Workday that they have an employee or contingent worker ID."));
        } else if (id.isEmpty()
                && !(item instanceof Rejected rejected && rejected.code() == Rejected.Code.UNKNOWN_ID)) {
            remarks.add(item);
        }
        return id;
    }

    private boolean isUnderWay(Employment employment) {
        return employment.statusOn(day).filter(EmployeeStatus::isEmployed).isPresent();
    }

    private Optional<Employment> employment(String id, ReadItem item) {
        return item instanceof Document worker ? values.employment(values.parse(worker), id, day) : Optional.empty();
    }

    /** A tenant may number its contingent workers apart from its employees, and these would then be two people. */
    private void noteOverlap(String id, ReadItem other) {
        if (employment(id, other).filter(this::isUnderWay).isPresent()) {
            remarks.add(
                    new Notice(
                            Optional.of(RecordKey.join(List.of(id))),
                            "Two active workers have this ID. They count as one person, with the employee's record. Get_Workers gives both."));
        }
    }

    private void settle(Map<String, List<ReadItem>> batch, Narrowing narrowing) {
        Map<String, List<Employment>> readable = new LinkedHashMap<>();
        (narrowing.mayHideOtherRecord() ? allWorkersOf(batch) : batch).forEach((id, items) -> {
            // The worker that cannot be read may be the one at work, so the other must not pass for a leaver.
            Optional<Rejected> flaw = items.stream()
                    .filter(Rejected.class::isInstance)
                    .map(Rejected.class::cast)
                    .findFirst();
            List<Employment> employments = items.stream()
                    .flatMap(item -> employment(id, item).stream())
                    .toList();
            if (flaw.isPresent()) {
                reject(id, flaw.get());
            } else if (!employments.isEmpty()) {
                readable.put(id, employments);
            }
        });
        Set<String> ended = readable.values().stream()
                .filter(employments -> employments.stream().noneMatch(this::isUnderWay))
                .flatMap(List::stream)
                .filter(employment -> employment.standing() == Employment.Standing.ENDED)
                .map(Employment::id)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        EmploymentRequest request = workers.request();
        boolean matters = request.preHires()
                && (request.admits(EmployeeStatus.PRE_HIRE) || request.admits(EmployeeStatus.TERMINATED));
        ComingHires coming = ComingHires.of(matters ? ended : Set.of(), day, workers, queries);
        readable.forEach((id, employments) -> coming.flawAmong(employments)
                .ifPresentOrElse(flaw -> reject(id, flaw), () -> {
                    settled.add(id);
                    people.accept(new Person(
                            id, employments.stream().map(coming::appliedTo).toList()));
                }));
    }

    private Map<String, List<ReadItem>> allWorkersOf(Map<String, List<ReadItem>> batch) {
        Map<String, List<ReadItem>> again = new LinkedHashMap<>();
        for (ReadItem item : queries.read(workers.values(Narrowing.workersWith(batch.keySet())))
                .toList()) {
            employeeId(item, item instanceof Document worker ? values.parse(worker) : MissingNode.getInstance())
                    .filter(batch::containsKey)
                    .ifPresent(id -> again.computeIfAbsent(id, absent -> new ArrayList<>())
                            .add(item));
        }
        batch.forEach(again::putIfAbsent);
        return again;
    }

    private void reject(String id, Rejected flaw) {
        settled.add(id);
        remarks.add(rejection(flaw.code(), id, flaw.reason()).at(flaw.place()));
    }

    private static Rejected rejection(Rejected.Code code, String id, String reason) {
        return new Rejected(code, Optional.of(RecordKey.join(List.of(id))), reason, Optional.of(id));
    }

    @Override
    public void close() {
        try (settled) {
            waiting.close();
        }
    }
}
