package io.hcmconnect.engine.changes;

import static io.hcmconnect.spi.SupportedFor.Audience.CONNECTORS;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.SupportedFor;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * A connection's feeds, made of its queries and a {@link ChangeLog}. A changed record is read again with the filter
 * {@code (the user's filter) and KEY in (...)}, and is a delete if that yields nothing. So the key must be one field
 * that takes {@code in}. For any other service, write a {@link Watch}.
 */
@SupportedFor(CONNECTORS)
public final class FeedPipeline implements ChangeOperation {
    private final Connection connection;
    private final Function<String, ChangeLog> logs;
    private final Clock clock;

    /** @param logs finds the log by an object's name; asked only for objects that declare the use {@code CHANGES} */
    public FeedPipeline(Connection connection, Function<String, ChangeLog> logs, Clock clock) {
        this.connection = connection;
        this.logs = logs;
        this.clock = clock;
    }

    @Override
    public List<Setting> options(String object) {
        return List.of(WatchFeed.OVERLAP);
    }

    @Override
    public Feed open(FeedRequest request) {
        ObjectType type = connection.browser().describe(request.query().object());
        if (!type.uses().contains(ObjectType.Use.CHANGES)) {
            throw ConnectorException.invalid(type.name() + " has no change feed.");
        }
        ValidationErrors mistakes = new ValidationErrors();
        WatchFeed.check(request, type, mistakes);
        check(request, type, mistakes);
        List<Setting> declared = new ArrayList<>(type.options());
        declared.add(WatchFeed.OVERLAP);
        Settings options = Settings.options(declared, request.query().options(), mistakes);
        Query query = WatchFeed.query(request, type);
        Optional<Structure> shape = mistakes.attempt(() -> connection.queries().shape(query));
        mistakes.throwIfAny();

        Watch watch = new ChangeLogWatch(
                logs.apply(type.name()), connection.queries(), type, query, options.duration(WatchFeed.OVERLAP));
        return new WatchFeed(watch, type, shape.orElseThrow(), Set.of(), clock);
    }

    private static void check(FeedRequest request, ObjectType type, ValidationErrors mistakes) {
        Optional<Field> key =
                type.keys().size() == 1 ? type.record().field(type.keys().get(0)) : Optional.empty();
        if (key.filter(field -> field.operators().contains(Operator.IN)).isEmpty()) {
            mistakes.add(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    "A feed of " + type.name() + " needs a key of one field that a filter can use with 'in'.");
        } else if (key.get().pickList().isPresent()
                && request.query().pickLists().isPresent()) {
            // A lookup would take the keys for translated values, find nothing, and so delete the records.
            mistakes.add(
                    Code.UNSUPPORTED,
                    Place.PICK_LISTS,
                    "A feed of " + type.name() + " cannot translate pick lists, since its key has one.");
        }
        if (!request.query().joins().isEmpty()) {
            mistakes.add(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    "A feed of " + type.name() + " takes no join: it would miss changes to the joined records.");
        }
        if (!request.events().isEmpty() && !request.events().contains(Change.Event.CHANGE)) {
            mistakes.add(
                    Code.UNSUPPORTED,
                    Place.NONE,
                    type.name()
                            + " has no hires or terminations, so its feed cannot choose events. Leave 'events' out.");
        }
    }
}
