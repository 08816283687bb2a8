package io.hcmconnect.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.formats.input.TextFile;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.event.EventDecoder;
import io.hcmconnect.spi.event.PushedEvent;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Field.Trait;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListBinding;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickListOption;
import io.hcmconnect.spi.picklist.PickLists;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A connection to an in-memory list of people, which tests change, hold up and break. */
final class Staff implements Connection, Browser, QueryOperation, EventDecoder, PickLists {
    static final int FIELDS = 5000;

    /** Names by ID. */
    final Map<String, String> people =
            Collections.synchronizedMap(new TreeMap<>(Map.of("001", "Ada", "002", "<b>Bo</b>")));

    /** Hire dates by ID, which the object {@code Starter} has. */
    final Map<String, String> starts = new ConcurrentHashMap<>();

    final AtomicInteger reads = new AtomicInteger();
    final Semaphore arrived = new Semaphore(0);
    /** Each read waits for it. */
    volatile CountDownLatch authenticator = new CountDownLatch(0);
    /** Stands for what a read would yield. */
    volatile UnaryOperator<Stream<ReadItem>> tamper = items -> items;

    private final Structure person = Structure.of("Person", List.of(text("id"), text("name")));
    private final Structure wide = Structure.lazy("Wide", this::wideFields);

    static ConnectorException down() {
        return new ConnectorException(ConnectorException.Kind.UNAVAILABLE, "The tenant is down.");
    }

    void goDown() {
        tamper = items -> {
            throw down();
        };
    }

    void recover() {
        tamper = items -> items;
    }

    private static Field text(String name) {
        return Field.of(name, Scalar.TEXT, Trait.SELECTABLE).withOperators(Set.of(Operator.EQ, Operator.IN));
    }

    private List<Field> wideFields() {
        return Stream.concat(
                        Stream.of(
                                Field.of("managerNav", wide, Trait.NAVIGATION),
                                text("grade")
                                        .with(Trait.SORTABLE)
                                        .withPickList(new PickListBinding("grades", PickListForm.ID))),
                        IntStream.range(2, FIELDS)
                                .mapToObj(i -> Field.of("custom" + i, Scalar.DATE, Trait.SELECTABLE)
                                        .withLabel("Label " + i)))
                .toList();
    }

    @Override
    public List<ObjectSummary> objects() {
        return List.of(
                new ObjectSummary("Wide", "Test", "Every person's detail"), new ObjectSummary("Person", "Test", ""));
    }

    @Override
    public ObjectType describe(String object) {
        return switch (object) {
            case "Person" ->
                ObjectType.builder(object, person)
                        .keys(List.of("id"))
                        .employeeId("id", "id")
                        .build();
            case "Starter" ->
                ObjectType.builder(object, Structure.of(object, List.of(text("id"), text("name"), text("start"))))
                        .keys(List.of("id"))
                        .employeeId("id", "id")
                        .hireDate("start")
                        .build();
            case "Wide" ->
                ObjectType.builder(object, wide)
                        .criteria(Structure.of("", List.of(text("asOf"))))
                        .shortNames(Map.of("bossGrade", "managerNav/grade"))
                        .options(List.of(Setting.defaulted("mode", Setting.Kind.TEXT, "a", "How.")
                                .oneOf("a", "b")))
                        .build();
            default -> throw ConnectorException.invalid("There is no object '" + object + "'.");
        };
    }

    @Override
    public Structure shape(Query query) {
        return describe(query.object()).record();
    }

    @Override
    public Plan plan(Query query) {
        return new Plan(
                List.of(new Plan.Request(
                        "READ " + query.object(), query.filter().toString())),
                List.of());
    }

    @Override
    public Results<ReadItem> read(Query query) {
        describe(query.object());
        reads.incrementAndGet();
        CountDownLatch held = authenticator;
        arrived.release();
        try {
            held.await();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
        Iterator<ReadItem> items = tamper.apply(List.copyOf(people.entrySet()).stream()
                        .filter(each -> query.filter()
                                .comparisons()
                                .allMatch(test -> test.values().contains(Value.of(each.getKey()))))
                        .map(each -> new Document(Optional.of(each.getKey()), record(each.getKey(), each.getValue()))))
                .iterator();
        return new Results<>() {
            @Override
            public boolean hasNext() {
                return items.hasNext();
            }

            @Override
            public ReadItem next() {
                return items.next();
            }

            @Override
            public void close() {}
        };
    }

    private Json record(String id, String name) {
        ObjectNode record = JsonTrees.object().put("id", id).put("name", name);
        return JsonTrees.write(starts.containsKey(id) ? record.put("start", starts.get(id)) : record);
    }

    /** An event is a line: its ID, its type and an employee's ID. */
    @Override
    public List<PushedEvent> decode(InputStream body) {
        return TextFile.read("The event", body, 1)
                .lines()
                .map(line -> line.split(" ", -1))
                .map(words -> {
                    if (words.length != 3) {
                        throw ConnectorException.invalid("This is no event.");
                    }
                    return new PushedEvent(
                            words[0], words[1], Optional.of(LocalDate.of(2026, 1, 1)), Map.of("id", words[2]));
                })
                .toList();
    }

    @Override
    public Reply accepted() {
        return new Reply(200, "text/xml", "stored");
    }

    @Override
    public Reply refused(String reason) {
        return new Reply(500, "text/xml", reason);
    }

    @Override
    public String locale() {
        return "en_US";
    }

    @Override
    public List<PickListOption> options(String listId) {
        return Stream.of("Junior", "Senior")
                .map(label -> new PickListOption(
                        listId,
                        "id" + label,
                        Optional.of(label.substring(0, 1)),
                        Map.of("en_US", label),
                        true,
                        Optional.empty()))
                .toList();
    }

    @Override
    public String translate(String listId, String value, PickListForm from, PickListForm to) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public QueryOperation queries() {
        return this;
    }

    @Override
    public Optional<EventDecoder> events() {
        return Optional.of(this);
    }

    @Override
    public Optional<PickLists> pickLists() {
        return Optional.of(this);
    }

    @Override
    public long requestCount() {
        return reads.get();
    }

    @Override
    public void close() {}
}
