package io.hcmconnect.engine.write;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.write.WriteRequest.Action;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A target whose rules are those of its object's metadata, so that a subclass only plans and sends. The object's uses
 * give the actions, and the traits {@code CREATABLE}, {@code UPDATABLE}, {@code UPSERTABLE} and {@code REQUIRED} give
 * each action's fields.
 */
@SupportedFor(CONNECTORS)
public abstract class MetadataTarget implements Target {
    private final ObjectType type;
    private final Action action;

    /** @throws ConnectorException of kind {@code INVALID} if the object does not offer the action */
    protected MetadataTarget(ObjectType type, Action action) {
        List<String> allowed = Stream.of(Action.values())
                .filter(each -> type.uses().contains(ObjectType.Use.valueOf(each.name())))
                .map(MetadataTarget::word)
                .toList();
        if (!allowed.contains(word(action))) {
            throw ConnectorException.invalid("%s does not allow %s. %s"
                    .formatted(
                            type.name(),
                            word(action),
                            allowed.isEmpty() ? "It is read-only." : "It allows " + String.join(", ", allowed) + "."));
        }
        // Rows of one key must meet, or two parallel batches would race for their record.
        this.type = type.writeGroup().isEmpty()
                ? type.toBuilder().writeGroup(type.keys()).build()
                : type;
        this.action = action;
    }

    private static String word(Action action) {
        return action.name().toLowerCase(Locale.ROOT);
    }

    protected final Action action() {
        return action;
    }

    @Override
    public final ObjectType type() {
        return type;
    }

    /** An upsert may leave a required field as it is: only the service knows whether the record is new. */
    @Override
    public List<String> required() {
        if (action != Action.CREATE) {
            return type.keys();
        }
        return type.record().fields().stream()
                .filter(field -> field.is(Field.Trait.REQUIRED) && accepts(field))
                .map(Field::name)
                .toList();
    }

    @Override
    public boolean accepts(Field field) {
        boolean key = type.keys().contains(field.name());
        return switch (action) {
            case CREATE -> field.is(Field.Trait.CREATABLE);
            case UPDATE -> key || field.is(Field.Trait.UPDATABLE);
            case UPSERT -> key || field.is(Field.Trait.UPSERTABLE);
            // A record can be deleted just as it was read.
            case DELETE -> true;
        };
    }

    @Override
    public boolean replacesGroups() {
        return false;
    }

    @Override
    public List<String> faults(ObjectNode values) {
        return List.of();
    }

    /** A row without its key would make a second record. */
    @Override
    public boolean isSafeToRepeat(ObjectNode values) {
        return Row.key(values, type.keys()).isPresent();
    }
}
