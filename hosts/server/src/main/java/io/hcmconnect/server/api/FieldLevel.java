package io.hcmconnect.server.api;

import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Operator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The fields of an object at one path. Nothing below that level is resolved, so types may recurse. */
record FieldLevel(ObjectType type, Purpose purpose, List<String> path, Structure structure) {
    enum Purpose {
        SELECT,
        FILTER,
        SORT,
        WRITE,
        /** What the records of a joined object are found by. */
        JOIN
    }

    /** @param standsFor the path behind a short name */
    record Member(FieldLevel level, String name, Field field, Optional<String> standsFor) {
        /** Its own fields, if it has any. A short name cannot be followed. */
        Optional<FieldLevel> below() {
            return field.type() instanceof Structure inner && standsFor.isEmpty()
                    ? Optional.of(new FieldLevel(level.type, level.purpose, names(), inner))
                    : Optional.empty();
        }

        FieldView view() {
            return new FieldView(
                    name,
                    new FieldPath(names().stream()
                                    .map(step -> new FieldPath.Step(step, List.of()))
                                    .toList())
                            .toString(),
                    field.type() instanceof Scalar scalar ? scalar.label() : "object",
                    field.label(),
                    standsFor,
                    field.traits().stream().sorted().toList(),
                    field.operators().stream().sorted().map(Operator::symbol).toList(),
                    field.pickList().map(list -> new PickListView(list.listId(), list.form())),
                    field.allowedValues());
        }

        private List<String> names() {
            return Stream.concat(level.path.stream(), Stream.of(name)).toList();
        }
    }

    record FieldView(
            String name,
            String path,
            String type,
            @OmitIfEmpty String label,
            Optional<String> standsFor,
            List<Field.Trait> traits,
            List<String> operators,
            Optional<PickListView> pickList,
            List<String> values) {}

    record PickListView(String list, PickListForm form) {}

    static FieldLevel top(ObjectType type, Purpose purpose) {
        return new FieldLevel(
                type,
                purpose,
                List.of(),
                purpose == Purpose.WRITE ? type.input().orElse(type.record()) : type.record());
    }

    /** The level at a path from the top. */
    FieldLevel at(FieldPath way) {
        List<String> names = way.steps().stream().map(FieldPath.Step::name).toList();
        boolean criterion = purpose == Purpose.FILTER && isCriterion(names.get(0));
        if (last(way, criterion ? type.criteria() : structure).type() instanceof Structure inner) {
            return new FieldLevel(type, purpose, names, inner);
        }
        throw ConnectorException.invalid(way + " is a single value, and has no fields.");
    }

    List<Member> members() {
        Stream<Member> own = structure.fields().stream().map(this::member);
        Map<String, Member> byName = new LinkedHashMap<>();
        Stream.concat(path.isEmpty() ? leading() : Stream.empty(), own)
                .filter(member -> serves(member.field()) || member.standsFor().isPresent())
                .forEach(member -> byName.putIfAbsent(member.name(), member));
        return List.copyOf(byName.values());
    }

    private Member member(Field field) {
        return new Member(this, field.name(), field, Optional.empty());
    }

    private Stream<Member> leading() {
        return switch (purpose) {
            case FILTER, SORT -> type.criteria().fields().stream().map(this::member);
            case JOIN ->
                type.employeeId().flatMap(id -> type.criteria().field(id.filterField())).stream()
                        .map(this::member);
            case SELECT ->
                type.shortNames().entrySet().stream()
                        .map(name -> new Member(
                                this,
                                name.getKey(),
                                last(FieldPath.parse(name.getValue()), type.record()),
                                Optional.of(name.getValue())));
            case WRITE -> Stream.empty();
        };
    }

    private Field last(FieldPath way, Structure root) {
        List<Field> along = way.resolve(type.name(), root);
        return along.get(along.size() - 1);
    }

    private boolean serves(Field field) {
        boolean leadsOn = field.type() instanceof Structure;
        return switch (purpose) {
            case SELECT -> leadsOn || field.is(Field.Trait.SELECTABLE);
            case FILTER ->
                !field.operators().isEmpty()
                        || field.is(Field.Trait.NAVIGATION)
                        || (leadsOn && isCriterion(path.isEmpty() ? field.name() : path.get(0)));
            case SORT -> field.is(Field.Trait.SORTABLE) || (field.is(Field.Trait.NAVIGATION) && !field.repeated());
            case JOIN -> !leadsOn && field.operators().contains(Operator.IN);
            case WRITE ->
                type.input().isPresent()
                        || type.keys().contains(field.name())
                        || Stream.of(Field.Trait.CREATABLE, Field.Trait.UPDATABLE, Field.Trait.UPSERTABLE)
                                .anyMatch(field::is);
        };
    }

    private boolean isCriterion(String name) {
        return type.criteria().field(name).isPresent();
    }
}
