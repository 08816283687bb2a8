package io.hcmconnect.server.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.runtime.options.ObjectOptions;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the builder's forms need to know of an object.
 *
 * @param events whether its feed can be narrowed to events; false unless the feed was asked about. Likewise {@code periods}.
 */
record ObjectView(
        String name,
        @OmitIfEmpty String label,
        Optional<String> employeeId,
        List<String> keys,
        List<ObjectType.Use> uses,
        boolean sortable,
        boolean pickLists,
        boolean events,
        boolean periods,
        List<SettingView> options,
        List<SettingView> feedOptions,
        List<SettingView> writeOptions) {
    record SettingView(
            String name,
            Setting.Kind type,
            String description,
            boolean required,
            @JsonProperty("default") @OmitIfEmpty Optional<String> defaultValue,
            List<String> choices) {}

    static ObjectView of(Connection connection, ObjectType type, boolean asFeed) {
        Query all = Query.of(type.name());
        FeedRequest.PayPeriod month = new FeedRequest.PayPeriod(LocalDate.of(2026, 1, 1), LocalDate.of(2026, 1, 31));
        ObjectOptions others = ObjectOptions.of(connection, type);
        return new ObjectView(
                type.name(),
                type.label(),
                type.employeeId().map(ObjectType.EmployeeId::path),
                type.keys(),
                type.uses().stream().sorted().toList(),
                FieldLevel.top(type, FieldLevel.Purpose.SORT).members().stream()
                        .anyMatch(member -> member.field().is(Field.Trait.SORTABLE)),
                connection.pickLists().isPresent(),
                asFeed && takes(connection, new FeedRequest(all, Optional.empty(), Set.of(Change.Event.HIRE))),
                asFeed && takes(connection, new FeedRequest(all, Optional.of(month), Set.of())),
                options(type.options()),
                options(others.feed()),
                options(others.write()));
    }

    /** Opening a feed only checks it. A plain request may have mistakes too, such as no select list, so only more count. */
    private static boolean takes(Connection connection, FeedRequest request) {
        return connection
                .changes()
                .filter(feeds -> mistakes(feeds, request) <= mistakes(feeds, FeedRequest.of(request.query())))
                .isPresent();
    }

    private static int mistakes(ChangeOperation feeds, FeedRequest request) {
        ValidationErrors errors = new ValidationErrors();
        errors.attempt(() -> feeds.open(request));
        return errors.problems().size();
    }

    private static List<SettingView> options(List<Setting> settings) {
        return settings.stream()
                .map(setting -> new SettingView(
                        setting.name(),
                        setting.kind(),
                        setting.description(),
                        setting.required(),
                        setting.defaultValue(),
                        setting.choices()))
                .toList();
    }
}
