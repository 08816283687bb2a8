package io.hcmconnect.server.folder;

import io.hcmconnect.delivery.TenantIdentity;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.definition.Located;
import io.hcmconnect.flows.definition.Parameter;
import io.hcmconnect.flows.definition.Pickup;
import io.hcmconnect.flows.definition.SourceSpec;
import io.hcmconnect.flows.endpoint.EndpointProvider;
import io.hcmconnect.flows.endpoint.ResourceResolver;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lets a flow reach only what the administrator has set up. The server cannot know who wrote a file, so this holds for
 * every flow that it runs.
 *
 * @param unbounded opens a name once it is allowed
 */
public record RestrictedResolver(FlowFolder folder, ResourceResolver unbounded) implements ResourceResolver {
    /** Apart from the flows, connections, keys and state, so that no flow can read or replace those. */
    public static final List<String> DATA_FOLDERS = List.of("in/", "out/");

    @Override
    public Connection connection(String name) {
        return unbounded.connection(connectionName(name));
    }

    @Override
    public TenantIdentity identity(String connection) {
        return unbounded.identity(connectionName(connection));
    }

    @Override
    public ConnectionContext endpoint(String name) {
        return unbounded.endpoint(allowed(name, "server", FolderSnapshot.Kind.SERVICE, FolderSnapshot.Kind.SFTP));
    }

    @Override
    public Path file(String path) {
        String plain = withoutDot(path);
        if (!isDataPath(plain)) {
            throw ConnectorException.invalid(
                    "on this server, a local file is in the folder in/ or out/, such as out/staff.csv.");
        }
        return unbounded.file(plain);
    }

    static boolean isDataPath(String path) {
        return DATA_FOLDERS.stream().anyMatch(path::startsWith) && staysBelow(path);
    }

    /** No flow can write to that folder, and so none can swap a key. */
    @Override
    public ConnectionContext pgpKey(String name) {
        return unbounded.pgpKey(keyName(name));
    }

    private static String keyName(String name) {
        String plain = withoutDot(name);
        if (!(plain.startsWith(EndpointProvider.PREFIX) || plain.startsWith("keys/")) || !staysBelow(plain)) {
            throw ConnectorException.invalid(
                    "on this server, a PGP key is in the folder keys/, such as keys/vendor.asc.");
        }
        return plain;
    }

    @Override
    public boolean hasFlow(String name) {
        return folder.look().flows().stream().anyMatch(flow -> flow.name().equals(name));
    }

    @Override
    public Environment environment() {
        return name -> {
            throw ConnectorException.invalid("on this server, a flow cannot read the environment.");
        };
    }

    /** @throws RefusedException if it is broken, or has been renamed or deleted and would run without its ledger */
    public Flow flow(FlowEntry entry, Clock clock) {
        if (!hasFlow(entry.working().name())) {
            throw RefusedException.notFound("flow", entry.name());
        }
        return flow(entry.label(), entry.text().orElseThrow(), clock);
    }

    public Flow flow(String label, String text, Clock clock) {
        return Flow.parse(label, text, this, clock);
    }

    /**
     * Refuses what a builder must not write, because it would be allowed once the file is run by a command.
     *
     * @param before the flow that is being edited. It may keep a path on an SFTP server that it has already.
     */
    public void vet(FlowFile flow, Optional<FlowFile> before, FlowErrors errors) {
        for (Parameter parameter : flow.parameters()) {
            errors.attempt(parameter.place(), text -> environment().expand(text, name -> {}));
        }
        Stream.concat(
                        flow.pickups().stream().flatMap(pickup -> pickup.keys().stream()),
                        flow.fileTargets().stream().flatMap(target -> target.handover().keys().stream()))
                .forEach(key -> errors.attempt(key, RestrictedResolver::keyName));
        Set<String> granted = before.stream()
                .flatMap(RestrictedResolver::places)
                .map(Place::whole)
                .collect(Collectors.toSet());
        places(flow).forEach(place -> {
            if (place.server().isEmpty()) {
                errors.attempt(place.path(), this::file);
            } else if (!granted.contains(place.whole())) {
                errors.attempt(place.path(), RestrictedResolver::remote);
            }
        });
    }

    /** A placeholder's value can start with a dot, so only a data file's own name may start with one. */
    private static String remote(String path) {
        String blanked = withoutDot(path).replaceAll("\\{[^{}]*}", "{}");
        if (!staysBelow(blanked)) {
            throw ConnectorException.invalid(
                    "name a path below the account's own folder, with no part that starts with a dot.");
        }
        String rest = blanked.replaceFirst("(?i)(^|/)[^/]*\\.(csv|jsonl?|xml|txt|xlsx)(\\.(pgp|gpg|asc))?$", "");
        if (rest.startsWith("{") || rest.contains("/{")) {
            throw ConnectorException.invalid("start each name in this path with fixed text, such as pay_{run}.");
        }
        return path;
    }

    private record Place(Optional<Located> server, Located path) {
        String whole() {
            return server.map(Located::text).orElse("") + "\n" + path.text();
        }
    }

    private static Stream<Place> places(FlowFile flow) {
        Stream<Place> targets = flow.fileTargets().stream().map(file -> new Place(file.sftp(), file.path()));
        if (!(flow.source().orElse(null) instanceof SourceSpec.File source)) {
            return targets;
        }
        Stream<Located> archived = source
                .pickup()
                .inbox()
                .flatMap(Pickup.Once::archive)
                .map(folder ->
                        new Located(folder.key(), folder.line(), folder.text().replaceFirst("/*$", "/x")))
                .stream();
        return Stream.concat(
                Stream.concat(Stream.of(source.path()), archived).map(path -> new Place(source.sftp(), path)), targets);
    }

    private static boolean staysBelow(String path) {
        return !path.contains("\\")
                && !path.startsWith("~")
                && !path.matches("(?s)[A-Za-z]:.*")
                && Stream.of(path.split("/", -1)).noneMatch(part -> part.isEmpty() || part.startsWith("."));
    }

    /** The name as it is set up. */
    String connectionName(String name) {
        return allowed(name, "connection", FolderSnapshot.Kind.CONNECTION);
    }

    private String allowed(String name, String what, FolderSnapshot.Kind... kinds) {
        FolderSnapshot contents = folder.look();
        List<String> names =
                Stream.of(kinds).flatMap(kind -> contents.names(kind).stream()).toList();
        if (!names.contains(withoutDot(name))) {
            throw ConnectorException.invalid("No %s '%s' is set up on this server. There %s."
                    .formatted(what, name, names.isEmpty() ? "is none" : "are: " + Spelling.list(names)));
        }
        return withoutDot(name);
    }

    private static String withoutDot(String path) {
        return path.startsWith("./") ? path.substring(2) : path;
    }
}
