package io.hcmconnect.flows.destination;

import io.hcmconnect.flows.calc.Scope;
import io.hcmconnect.flows.calc.Template;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.flows.definition.TargetSpec;
import io.hcmconnect.flows.endpoint.FileSink;
import io.hcmconnect.flows.endpoint.FileStore;
import io.hcmconnect.flows.endpoint.Obstacle;
import io.hcmconnect.flows.mapping.Mapping;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.query.Plan;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file, local or on SFTP.
 *
 * @param store the way to the files, through any encryption
 * @param server text that differs for another server
 * @param replaces whether the file may take the place of one of the same name
 */
public record FileSender(
        FileStore files,
        FileSink store,
        String server,
        boolean replaces,
        TargetSpec.File spec,
        Template path,
        FileLayout layout)
        implements MessageSender {
    private static final Pattern PLAIN_NAME = Pattern.compile("(?!\\.+$)[^/\\\\:*?\"<>|\\p{Cc}]{1,200}");

    /** A value in a file's name must not choose another folder. Colons are dropped from a timestamp. */
    public static String namePart(String value) {
        String part = value.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z?") ? value.replace(":", "") : value;
        if (!PLAIN_NAME.matcher(part).matches()) {
            throw BodyEncoder.refusal(
                    "A value cannot be part of a file name: it is too long, or has a character such as a slash.");
        }
        return part;
    }

    @Override
    public String identity() {
        return server;
    }

    @Override
    public TargetAddress address(Supplier<Scope> scope) {
        String name = path.fillWithoutStamps(scope.get(), FileSender::namePart);
        return new TargetAddress(
                spec.format() + " " + name,
                path.mentions().anyMatch(ReferencedNames::isStamp)
                        ? Map.of()
                        : Map.of(name, path.locator(scope.get(), FileSender::namePart)));
    }

    @Override
    public String placeScheme() {
        return path.mentions().anyMatch(ReferencedNames::isStamp) ? "" : server + "\n" + path.fillWith("*");
    }

    @Override
    public Stream<ReferencedNames> mentions() {
        return path.mentions();
    }

    @Override
    public void checkRows(List<Json> rows) {
        rows.forEach(layout::check);
    }

    @Override
    public void checkAddress(Scope scope) {
        name(scope);
    }

    @Override
    public Plan plan(List<Json> rows, Scope scope) {
        return excerpt(rows.iterator(), scope, rows.size()).plan();
    }

    @Override
    public Excerpt excerpt(Iterator<Json> rows, Scope scope, int shown) {
        Excerpt content = layout.excerpt("Write " + where(scope), rows, shown);
        List<String> notes = spec.handover().keys().isEmpty()
                ? List.of()
                : List.of("This is the text before PGP encrypts or signs it.");
        return new Excerpt(content.plan().and(new Plan(List.of(), notes)), content.table());
    }

    @Override
    public Optional<Obstacle> obstacle(Scope scope) {
        String name = name(scope);
        boolean sameNextTime = path.mentions().noneMatch(ReferencedNames::isStamp);
        if (!mayReplace(scope) && files.exists(name)) {
            return Optional.of(
                    new Obstacle(String.valueOf(FileStore.taken(where(scope)).getMessage()), sameNextTime));
        }
        return files.whyNotWritable(name)
                .map(reason -> new Obstacle("Cannot write %s: %s.".formatted(where(scope), reason), true));
    }

    @Override
    public boolean dependsOnAllRows() {
        return layout.dependsOnAllRows();
    }

    @Override
    public FileStore.Draft prepare(Iterator<Json> rows, Scope scope) {
        return store.put(name(scope), mayReplace(scope), out -> layout.write(rows, out));
    }

    private boolean mayReplace(Scope scope) {
        return replaces && !Mapping.isDelta(scope);
    }

    private String where(Scope scope) {
        return name(scope) + spec.sftp().map(place -> " on " + place.text()).orElse("");
    }

    private String name(Scope scope) {
        return path.fill(scope, FileSender::namePart);
    }
}
