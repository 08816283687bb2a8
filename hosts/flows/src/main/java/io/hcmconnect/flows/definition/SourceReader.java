package io.hcmconnect.flows.definition;

import io.hcmconnect.engine.filter.ClauseParser;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.formats.input.InputSettings;
import io.hcmconnect.runtime.options.FeedText;
import io.hcmconnect.runtime.options.PickListChoice;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.sync.Sync;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads {@code source}. */
final class SourceReader {
    private SourceReader() {}

    static Optional<SourceSpec> read(YamlSection source) {
        if (!source.has("connection") && !source.has("file") && !source.has("sftp")) {
            source.errors().add(source.place(), "name a 'connection', a 'file' or an 'sftp' server.");
            return Optional.empty();
        }
        Optional<SourceSpec> spec = source.has("connection") ? connector(source) : file(source);
        source.refuseOtherKeys();
        return spec;
    }

    /** The tables under {@code lookups}, by name. Each is a file with a key. */
    static Map<String, SourceSpec.File> lookups(YamlSection flow) {
        Map<String, SourceSpec.File> tables = new TreeMap<>();
        flow.section("lookups")
                .ifPresent(all -> all.keys()
                        .forEach(name -> all.section(name).ifPresent(table -> {
                            if (!table.has("key")) {
                                table.required("key");
                            }
                            file(table).map(SourceSpec.File.class::cast).ifPresent(file -> tables.put(name, file));
                            table.refuseOtherKeys();
                        })));
        return Collections.unmodifiableMap(tables);
    }

    /** The value of {@code picklists}; nothing for raw. */
    static Optional<PickListForm> pickLists(YamlSection section, Optional<PickListForm> otherwise) {
        return section.choice("picklists", PickListChoice.class)
                .map(PickListChoice::form)
                .orElse(otherwise);
    }

    private static Optional<SourceSpec> connector(YamlSection source) {
        Optional<Located> connection = source.required("connection");
        Optional<Located> object = source.required("object");
        Query query = Query.of(object.map(Located::text).orElse(""))
                .withSelect(source.list("select").stream().map(Located::text).toList())
                .withJoins(each(source, "join", ClauseParser::join))
                .withOrderBy(each(source, "orderBy", ClauseParser::orderBy).stream()
                        .flatMap(List::stream)
                        .toList());
        query = pickLists(source, Optional.empty()).map(query::withPickLists).orElse(query);
        query = source.parsed(
                        "pageSize", text -> Parameter.Kind.INTEGER.parse(text).asInt())
                .map(query::withPageSize)
                .orElse(query);
        Optional<Located> where = source.text("where");
        Map<String, Located> options = source.table("options");
        Optional<SourceSpec.Changes> changes = changes(source);
        if (connection.isEmpty() || object.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new SourceSpec.Connector(
                connection.get(), object.get(), query, source.placeOf("select"), where, options, changes));
    }

    private static Optional<SourceSpec.Changes> changes(YamlSection source) {
        if (!source.hasSection("changes")) {
            return source.flag("changes", false)
                    ? Optional.of(new SourceSpec.Changes(
                            source.placeOf("changes"),
                            new Start.Baseline(),
                            Set.of(),
                            Optional.empty(),
                            Sync.USUAL_RECONCILIATION))
                    : Optional.empty();
        }
        YamlSection changes = source.section("changes").orElseThrow();
        Start firstRun = changes.<Start>parsed(
                        "since",
                        text -> text.equals("now")
                                ? new Start.Now()
                                : new Start.Since(Instant.parse(
                                        Parameter.Kind.INSTANT.parse(text).asText())))
                .orElse(new Start.Baseline());
        Set<Change.Event> events =
                Set.copyOf(each(changes, "events", text -> YamlSection.choose(text, Change.Event.class)));
        Optional<PayCalendar> calendar = PayCalendar.read(changes);
        Duration reconcileEvery = changes.parsed("reconcileEvery", text -> FeedText.interval("this", text))
                .orElse(Sync.USUAL_RECONCILIATION);
        changes.refuseOtherKeys();
        return Optional.of(new SourceSpec.Changes(changes.place(), firstRun, events, calendar, reconcileEvery));
    }

    private static Optional<SourceSpec> file(YamlSection source) {
        Optional<Located> sftp = source.text("sftp");
        Optional<Located> path = source.required(source.has("sftp") ? "path" : "file");
        List<Field> columns = columns(source);
        List<Located> key = source.list("key");
        Map<String, String> given = new HashMap<>();
        if (source.hasSection("widths")) {
            source.section("widths").flatMap(LayoutReader::widthList).ifPresent(list -> given.put("widths", list));
        }
        for (Setting setting : InputSettings.ALL) {
            if (setting.equals(InputSettings.WIDTHS) && source.hasSection("widths")) {
                continue;
            }
            source.parsed(setting.name(), text -> reading(Map.of(setting.name(), text)))
                    .ifPresent(valid -> given.put(
                            setting.name(),
                            source.text(setting.name()).orElseThrow().text()));
        }
        // Asking only where it stands keeps it out of the keys that a message offers.
        if (source.keys().contains("format") && source.has("format")) {
            source.errors()
                    .add(
                            source.placeOf("format"),
                            "the file shows its format, so leave this out. For fixed width, give 'widths'.");
        }
        Pickup pickup = Pickup.read(source, path);
        return path.filter(name -> !columns.isEmpty())
                .map(name -> new SourceSpec.File(sftp, name, columns, key, reading(given), pickup));
    }

    private static Settings reading(Map<String, String> given) {
        ValidationErrors errors = new ValidationErrors();
        Settings settings = Settings.options(InputSettings.ALL, given, errors);
        errors.throwIfAny();
        InputSettings.check(settings);
        return settings;
    }

    private static List<Field> columns(YamlSection source) {
        if (source.hasSection("columns")) {
            YamlSection typed = source.section("columns").orElseThrow();
            return typed.keys().stream()
                    .map(name -> typed.choice(name, Parameter.Kind.class)
                            .orElse(Parameter.Kind.TEXT)
                            .field(name))
                    .toList();
        }
        List<Field> columns = each(source, "columns", Parameter.Kind.TEXT::field);
        if (columns.isEmpty()) {
            source.errors().add(source.placeOf("columns"), "name the columns, such as {code: text, start: date}.");
        }
        return columns;
    }

    private static <T> List<T> each(YamlSection section, String key, Function<String, T> parser) {
        return section.list(key).stream()
                .flatMap(value -> section.errors().attempt(value, parser).stream())
                .toList();
    }
}
