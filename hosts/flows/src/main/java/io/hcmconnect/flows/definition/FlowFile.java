package io.hcmconnect.flows.definition;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.delivery.ContentHash;
import io.hcmconnect.engine.employee.changes.EmployeeChanges;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.formats.yaml.YamlNode;
import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.spi.ConnectorException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a flow file says. Whether it fits its source and target is not yet known.
 *
 * @param renamedFrom the name whose state it takes over, or the word "none" for a flow that is new
 * @param source absent only in a file that has mistakes, as is the target
 * @param once whether a key that is done is never touched again
 * @param skipUnchanged absent leaves it to the kind of source
 * @param failsOnError whether one bad record fails the run; absent leaves it to the kind of flow
 * @param mapping a hash of all that the file says of what is sent, whatever its layout
 * @param webhook the endpoint that hears of failed runs and newly parked records
 */
public record FlowFile(
        String name,
        Optional<String> renamedFrom,
        String description,
        ZoneId zone,
        Optional<Schedule> schedule,
        Optional<EventStart> on,
        List<Parameter> parameters,
        Optional<SourceSpec> source,
        Map<String, SourceSpec.File> lookups,
        boolean once,
        Optional<Boolean> skipUnchanged,
        Optional<Boolean> failsOnError,
        Brake brake,
        Steps steps,
        Optional<TargetSpec> target,
        Optional<Located> webhook,
        String mapping) {

    /** The keys that do not affect what is sent for a record, and so are left out of the mapping's hash. */
    private static final Set<String> BESIDE_THE_MAPPING = Set.of(
            "source", "name", "renamedFrom", "description", "schedule", "on", "params", "onError", "brake", "webhook");

    private enum OnError {
        PARK,
        FAIL
    }

    /** Reads as much as it can, and notes the rest. */
    public static FlowFile read(YamlNode.Mapping yaml, FlowErrors errors) {
        YamlSection flow = new YamlSection(new Located("", yaml.line(), ""), yaml.entries(), errors);
        String name = flow.required("name")
                .flatMap(given -> errors.attempt(given, FlowFile::name))
                .orElse("");
        ZoneId zone = flow.parsed("timeZone", FlowFile::zone).orElse(ZoneOffset.UTC);
        FlowFile file = new FlowFile(
                name,
                flow.parsed("renamedFrom", FlowFile::name),
                flow.text("description").map(Located::text).orElse(""),
                zone,
                flow.parsed("schedule", cron -> Schedule.parse(cron, zone)),
                EventStart.read(flow),
                flow.section("params").stream()
                        .flatMap(params -> params.keys().stream().map(key -> Parameter.read(params, key)))
                        .toList(),
                part(flow, "source").flatMap(SourceReader::read),
                SourceReader.lookups(flow),
                flow.flag("once", false),
                flow.has("skipUnchanged") ? Optional.of(flow.flag("skipUnchanged", false)) : Optional.empty(),
                flow.choice("onError", OnError.class).map(OnError.FAIL::equals),
                brake(flow),
                Steps.read(flow),
                part(flow, "target").flatMap(TargetReader::read),
                flow.text("webhook"),
                mapping(yaml));
        if (flow.has("schedule") && !flow.has("timeZone")) {
            errors.add(flow.placeOf("schedule"), "a schedule needs a 'timeZone', such as Europe/Berlin or UTC.");
        }
        flow.refuseOtherKeys();
        return file;
    }

    /** A flow's name, whatever else is wrong with its file. */
    public static String nameOf(Path path) {
        return YamlParser.read(path).entries().stream()
                .filter(entry -> entry.key().equals("name"))
                .flatMap(entry -> entry.value() instanceof YamlNode.Text name
                        ? Stream.of(name.text().strip())
                        : Stream.empty())
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid(path + " is not a flow file: it has no 'name'."));
    }

    /** How the source's feed is read, if it has one. */
    public Optional<SourceSpec.Changes> changes() {
        return query().flatMap(SourceSpec.Connector::changes);
    }

    /** The source, unless it is a file. */
    public Optional<SourceSpec.Connector> query() {
        return source.filter(SourceSpec.Connector.class::isInstance).map(SourceSpec.Connector.class::cast);
    }

    /** How the source's files are picked up, if it has files. */
    public Optional<Pickup> pickup() {
        return source.filter(SourceSpec.File.class::isInstance).map(file -> ((SourceSpec.File) file).pickup());
    }

    /** The files that the flow picks up: its source and its lookup tables. */
    public List<Pickup> pickups() {
        return Stream.concat(pickup().stream(), lookups.values().stream().map(SourceSpec.File::pickup))
                .toList();
    }

    /** Whether each of the source's files is read only once. */
    private boolean hasInbox() {
        return pickup().flatMap(Pickup::inbox).isPresent();
    }

    /** The main target, and those of deletes and announcements. */
    public List<TargetSpec> targets() {
        Stream<TargetSpec> ofRoutes = Stream.of(steps.onDelete(), steps.onAnnouncement())
                .flatMap(route -> route instanceof ChangeRoute.Send send ? send.target().stream() : Stream.empty());
        return Stream.concat(target.stream(), ofRoutes).toList();
    }

    public List<TargetSpec.File> fileTargets() {
        return targets().stream()
                .filter(TargetSpec.File.class::isInstance)
                .map(TargetSpec.File.class::cast)
                .toList();
    }

    /** Whether the source is a query of what was edited since the last run. */
    public boolean isWindowed() {
        return changes().isEmpty() && queryUses("windowStart(Date)?");
    }

    /** Whether records must arrive in the order of the source. Rows without a key may be edits of each other. */
    public boolean isOrdered() {
        return source.orElse(null) instanceof SourceSpec.File file
                ? file.key().isEmpty()
                : isSorted()
                        || query().filter(spec -> spec.options().containsKey(EmployeeChanges.MANAGERS_FIRST.name()))
                                .isPresent();
    }

    /** Whether the source has an {@code orderBy}. */
    public boolean isSorted() {
        return query().filter(spec -> !spec.query().orderBy().isEmpty()).isPresent();
    }

    /** Whether it sends a record that the target already got. */
    public boolean sendsUnchanged() {
        return !skipUnchanged.orElse(changes().isPresent() || isWindowed());
    }

    /** Whether each run sends one file or message that has every record. */
    public boolean isFullExport() {
        return target.filter(TargetSpec::isPerRun).isPresent()
                && changes().isEmpty()
                && !isWindowed()
                && !once
                && !hasInbox()
                && sendsUnchanged();
    }

    /**
     * Whether one bad record fails the run. Somebody who is missing from a full export would look like a leaver, and a row
     * without a key could not be found again once its file is archived.
     */
    public boolean allOrNothing() {
        boolean keyless = source.orElse(null) instanceof SourceSpec.File file
                && file.key().isEmpty();
        return failsOnError.orElse(isFullExport() || (hasInbox() && keyless));
    }

    private static Brake brake(YamlSection flow) {
        if (!flow.hasSection("brake")) {
            return flow.parsed("brake", Brake.Limit::parse)
                    .map(all -> new Brake(all, all, all))
                    .orElse(Brake.DEFAULT);
        }
        YamlSection limits = flow.section("brake").orElseThrow();
        Brake brake = new Brake(
                limits.parsed("deletes", Brake.Limit::parse).orElse(Brake.DEFAULT.deletes()),
                limits.parsed("emptied", Brake.Limit::parse).orElse(Brake.DEFAULT.emptied()),
                limits.parsed("shrink", Brake.Limit::parse).orElse(Brake.DEFAULT.shrink()));
        limits.refuseOtherKeys();
        return brake;
    }

    /** The source is left out: a feed's has a fingerprint of its own, and a query is read afresh. */
    private static String mapping(YamlNode.Mapping yaml) {
        return ContentHash.ofTexts(yaml.entries().stream()
                .filter(entry -> !BESIDE_THE_MAPPING.contains(entry.key()))
                .sorted(Comparator.comparing(YamlNode.Entry::key))
                .flatMap(entry -> Stream.of(entry.key(), hash(entry.value())))
                .toList());
    }

    private static String hash(YamlNode node) {
        if (node instanceof YamlNode.Mapping mapping) {
            return "{"
                    + ContentHash.ofTexts(mapping.entries().stream()
                            .flatMap(entry -> Stream.of(entry.key(), hash(entry.value())))
                            .toList());
        }
        return node instanceof YamlNode.Sequence list
                ? "["
                        + ContentHash.ofTexts(
                                list.members().stream().map(FlowFile::hash).toList())
                : "=" + ((YamlNode.Text) node).text().strip();
    }

    /** Whether the source's filter or options name a parameter that matches the pattern. */
    public boolean queryUses(String parameter) {
        return query().stream()
                .flatMap(spec -> Stream.concat(spec.where().stream(), spec.options().values().stream()))
                .anyMatch(value -> value.text().matches("(?s).*[:{.]\\s*" + parameter + "\\b.*"));
    }

    /** Whether the parameter has a say in which records are sent: in the source's query, in the filter or in the rows. */
    public boolean selectsBy(String parameter) {
        return queryUses(parameter)
                || Stream.concat(steps.filter().stream(), steps.rows().stream())
                        .anyMatch(
                                step -> ReferencedNames.of(step.text()).names().contains("params." + parameter));
    }

    private static Optional<YamlSection> part(YamlSection flow, String key) {
        if (!flow.has(key)) {
            flow.required(key);
        }
        return flow.section(key);
    }

    private static String name(String text) {
        if (!text.matches("[A-Za-z0-9][\\w.-]{0,99}")) {
            throw ConnectorException.invalid("a name has up to 100 letters, digits, dots, hyphens and underscores.");
        }
        return text;
    }

    private static ZoneId zone(String text) {
        Set<String> known = ZoneId.getAvailableZoneIds();
        return ZoneId.of(known.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> ConnectorException.invalid("'%s' is not a time zone such as Europe/Berlin.%s"
                        .formatted(text, Spelling.suggestion(text, known)))));
    }
}
