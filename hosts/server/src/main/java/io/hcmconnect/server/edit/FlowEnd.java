package io.hcmconnect.server.edit;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.ObjectType.Use;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.metadata.UnlistedObjects;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which objects can stand at each end of a flow, by what their connector declares. */
public enum FlowEnd {
    SOURCE,
    TARGET;

    /** An operation that can be queried only reads, although it can be executed too. */
    public boolean takes(Set<Use> uses) {
        return switch (this) {
            case SOURCE -> uses.contains(Use.QUERY);
            case TARGET ->
                Stream.of(Use.CREATE, Use.UPDATE, Use.UPSERT, Use.DELETE).anyMatch(uses::contains)
                        || (uses.contains(Use.EXECUTE) && !uses.contains(Use.QUERY));
        };
    }

    public List<UnlistedObjects> unlisted(Browser browser) {
        return browser.unlisted().stream().filter(kind -> takes(kind.uses())).toList();
    }

    /** A target that its first write is to create has no fields yet. */
    public ObjectType describe(Browser browser, String object) {
        try {
            return browser.describe(object);
        } catch (ConnectorException e) {
            return unlisted(browser).stream()
                    .filter(kind -> this == TARGET
                            && e.kind() == ConnectorException.Kind.INVALID
                            && object.startsWith(kind.prefix()))
                    .findFirst()
                    .map(kind -> ObjectType.builder(object, Structure.EMPTY)
                            .label(kind.noun())
                            .uses(kind.uses())
                            .build())
                    .orElseThrow(() -> e);
        }
    }
}
