package io.hcmconnect.flows.destination;

import com.google.common.base.Suppliers;
import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.delivery.Orphan;
import io.hcmconnect.delivery.TargetComparison;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.definition.ChangeRoute;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.MapSpec;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.Steps;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.mapping.MappedRecord;
import io.hcmconnect.flows.mapping.Mapping;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Change.Kind;
import io.hcmconnect.spi.write.Difference;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.Target;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Maps each change, and takes it to the destination of its kind. */
public final class Router implements MappingStep {
    private final Mapping mapping;
    private final Parameters parameters;
    private final RunResources runResources;
    private final boolean allOrNothing;
    private final Destination main;
    private final Map<Kind, Destination> others;
    private final TargetLocations places;
    private final OrphanRoute orphans;
    private Optional<FileSequence> sequence = Optional.empty();
    private Optional<InboundDelivery> inbound = Optional.empty();

    private Router(
            Mapping mapping,
            Destinations destinations,
            Destination main,
            Map<Kind, Destination> others,
            OrphanRoute orphans) {
        this.mapping = mapping;
        this.orphans = orphans;
        this.parameters = destinations.parameters();
        this.runResources = destinations.runResources();
        this.allOrNothing = destinations.flow().allOrNothing();
        this.main = main;
        this.others = others;
        this.places = TargetLocations.of(
                destinations.steps(),
                mapping.shape(Kind.UPSERT),
                Optional.ofNullable(others.get(Kind.DELETE)),
                destinations.errors());
    }

    /** Empty if the flow has a mistake, which is added to the destinations' errors. */
    public static Optional<Router> open(TargetSpec target, Mapping mapping, Destinations destinations) {
        Steps steps = destinations.steps();
        FlowErrors errors = destinations.errors();
        List<MapSpec.Group> shared = new ArrayList<>(steps.map().stream().toList());
        Map<Kind, Destination> others = new EnumMap<>(Kind.class);
        for (Kind kind : List.of(Kind.DELETE, Kind.ANNOUNCEMENT)) {
            if (steps.route(kind) instanceof ChangeRoute.Send route) {
                if (route.target().isEmpty()) {
                    route.map().ifPresent(shared::add);
                } else if (target.isPerRun() || route.target().get().isPerRun()) {
                    errors.add(
                            route.place(),
                            "a flow that sends one file or message a run cannot have a second target. Give only a 'map' here.");
                } else if (route.map().isEmpty()
                        && kind == Kind.DELETE
                        && !(route.target().get() instanceof TargetSpec.Rest rest
                                && rest.method() == TargetSpec.Method.DELETE)) {
                    errors.add(
                            route.place(), "give a 'map' that names the record, from change.key or change.employeeId.");
                } else {
                    destinations
                            .open(
                                    route.target().get(),
                                    new Destinations.Input(
                                            mapping.shape(kind),
                                            objectShape(route.target().get(), target, mapping, steps),
                                            route.map().stream().toList(),
                                            mapping.names(kind)))
                            .ifPresent(destination -> others.put(kind, destination));
                }
            }
        }
        Destinations.Input input = new Destinations.Input(
                mapping.shape(Kind.UPSERT),
                objectShape(target, target, mapping, steps),
                shared,
                mapping.names(Kind.UPSERT));
        return destinations
                .open(target, input)
                .filter(main -> canAddressDeletes(main, mapping, steps, errors))
                .map(main -> new Router(
                        mapping, destinations, main, others, OrphanRoute.open(target, main, input, destinations)));
    }

    /** Otherwise the flow would run well until its first leaver. */
    private static boolean canAddressDeletes(Destination main, Mapping mapping, Steps steps, FlowErrors errors) {
        if (steps.onDelete() instanceof ChangeRoute.Send route && route.target().isEmpty()) {
            Optional<String> field = main.mentions()
                    .flatMap(placeholder -> placeholder.names().stream())
                    .filter(mapping::isOfTheRecord)
                    .findFirst();
            field.ifPresent(name -> errors.add(
                    route.place(),
                    "the target's address uses '%s', and a delete has no record. Use change.key or change.employeeId there, or give onDelete a 'target' with its own path."
                            .formatted(name)));
            return field.isEmpty();
        }
        return true;
    }

    /** A delete can be the first row that a missing table gets, and its map names only a few of the columns. */
    private static Structure objectShape(TargetSpec object, TargetSpec main, Mapping mapping, Steps steps) {
        Map<Kind, TargetSpec> targets = new LinkedHashMap<>(Map.of(Kind.UPSERT, main));
        for (Kind kind : List.of(Kind.ANNOUNCEMENT, Kind.DELETE)) {
            if (steps.route(kind) instanceof ChangeRoute.Send route) {
                targets.put(kind, route.target().orElse(main));
            }
        }
        Map<String, Field> fields = new LinkedHashMap<>();
        targets.forEach((kind, target) -> {
            if (target instanceof TargetSpec.Write one
                    && object instanceof TargetSpec.Write other
                    && one.connection().text().equals(other.connection().text())
                    && one.object().text().equals(other.object().text())) {
                mapping.shape(kind).fields().forEach(field -> fields.putIfAbsent(field.name(), field));
            }
        });
        return Structure.of("", List.copyOf(fields.values()));
    }

    @Override
    public MappingResult apply(Change change) {
        Supplier<Scope> scope = Suppliers.memoize(() -> mapping.scope(change));
        MappingResult mappingResult = mapping.apply(change, scope);
        if (!(mappingResult instanceof MappingResult.Deliver deliver)) {
            return mappingResult;
        }
        MappedRecord sent =
                new MappedRecord(new OutgoingChange(change, deliver.message().rows()), scope);
        Destination destination = destination(sent.outgoing());
        destination.check(sent);
        MappedRecord compared =
                new MappedRecord(new OutgoingChange(change, deliver.message().comparable()), sent.scope());
        TargetAddress address = destination.address(compared);
        boolean comparable = destination == main
                || main.placeScheme().isEmpty()
                || destination.placeScheme().equals(main.placeScheme());
        return new MappingResult.Deliver(deliver.message()
                .to(address.text(), places.of(compared, address, comparable))
                .disabling(destination.disables(sent)));
    }

    @Override
    public MappingResult dispose(Orphan orphan, Change delete) {
        return orphans.dispose(orphan, rows -> message(new OutgoingChange(delete, rows)));
    }

    @Override
    public boolean gives(List<String> path) {
        return mapping.gives(path);
    }

    @Override
    public boolean calculatesWith(String input) {
        return mapping.calculatesWith(input);
    }

    @Override
    public boolean merges() {
        return main.merges();
    }

    @Override
    public List<Json> clearing(List<Json> rows, Supplier<Set<List<String>>> filled) {
        return main.merges() ? mapping.clearing(rows, filled) : rows;
    }

    @Override
    public boolean leavesAlone(List<Json> rows, List<String> path) {
        return main.merges() && mapping.leavesAlone(rows, path);
    }

    /** Whether leaving a field out of a row asks the target for no change of it. */
    public boolean leavesAbsentFieldsAlone() {
        return main.leavesAbsentFieldsAlone();
    }

    /** Whether the target has yet to be created, and so lacks whatever earlier runs have sent. */
    public boolean isTargetMissing() {
        return main.isMissing();
    }

    /** Text that differs for another target. It may hold a secret. */
    public String identity() {
        return main.identity();
    }

    /**
     * The names that the map, the conditions and the address read, without those that only stamp a message, such as
     * {@code today} in a path.
     */
    public Stream<ReferencedNames> mentions() {
        return Stream.concat(mapping.mentions(), main.mentions().filter(placeholder -> !placeholder.isStamp()));
    }

    /** Whether the target can tell a run of only some records from a full one. */
    public boolean showsTheKindOfRun() {
        return main.mentions().anyMatch(placeholder -> placeholder.names().contains("params.runKind"));
    }

    /** How a run reads the target. Deletes that go to a second target follow the first one's settings. */
    public TargetComparison comparison() {
        return main instanceof WriteDestination write
                ? new TargetComparison(this::compare, write.drift(), write.comparesFirst())
                : TargetComparison.NONE;
    }

    private List<List<Difference>> compare(List<TargetComparison.Rows> changes) {
        List<OutgoingChange> outgoingChanges = changes.stream()
                .map(each -> new OutgoingChange(each.change(), each.rows()))
                .toList();
        Map<Destination, Iterator<List<Difference>>> answers = new HashMap<>();
        byDestination(outgoingChanges)
                .forEach((destination, messages) ->
                        answers.put(destination, destination.compare(messages).iterator()));
        return outgoingChanges.stream()
                .map(outgoing -> Objects.requireNonNull(answers.get(destination(outgoing)))
                        .next())
                .toList();
    }

    /** Has the run's file take its number from this sequence. */
    public void numberFiles(FileSequence numbers) {
        sequence = Optional.of(numbers);
    }

    /** Has the run's file left out if an earlier run has delivered it. */
    public void deliverOnce(InboundDelivery delivery) {
        inbound = Optional.of(delivery);
    }

    /** What these changes would make each destination send. */
    Plan plan(List<OutgoingChange> outgoingChanges) {
        return byDestination(outgoingChanges).entrySet().stream()
                .map(group -> ((Destination.PerRecord) group.getKey()).plan(group.getValue()))
                .reduce(new Plan(List.of(), List.of()), Plan::and);
    }

    Optional<Obstacle> obstacle(OutgoingChange outgoing) {
        return ((Destination.PerRecord) destination(outgoing)).obstacle(message(outgoing));
    }

    /** The destination, if it takes a run's rows as one file or message. */
    Optional<Destination.PerRun> perRun() {
        return main instanceof Destination.PerRun whole ? Optional.of(whole) : Optional.empty();
    }

    /** @param repeatsAsked whether a person has asked for records to go again, even those that could then be there twice */
    public Target target(boolean repeatsAsked) {
        return main instanceof Destination.PerRun whole
                ? new PerRunTarget(whole, parameters, runResources, sequence, inbound)
                : new PerRecordTarget(this, repeatsAsked);
    }

    /** Gives the run's number to the calculations that use it. */
    void begin(long run) {
        parameters.begin(run);
    }

    /** Whether each record is a call of its own, in a run that must stop at the first refusal. */
    boolean sendsOneAtATime() {
        return allOrNothing && main instanceof SingleRecordDestination;
    }

    private Destination destination(OutgoingChange outgoing) {
        return outgoing.change().key().startsWith(Orphan.KEY)
                ? orphans.remover().orElseThrow()
                : others.getOrDefault(outgoing.change().kind(), main);
    }

    private MappedRecord message(OutgoingChange outgoing) {
        return new MappedRecord(outgoing, Suppliers.memoize(() -> mapping.scope(outgoing.change())));
    }

    Map<Destination, List<MappedRecord>> byDestination(List<OutgoingChange> outgoingChanges) {
        return outgoingChanges.stream()
                .collect(Collectors.groupingBy(
                        this::destination, LinkedHashMap::new, Collectors.mapping(this::message, Collectors.toList())));
    }
}
