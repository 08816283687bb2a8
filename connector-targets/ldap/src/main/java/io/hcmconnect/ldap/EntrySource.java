package io.hcmconnect.ldap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.unboundid.ldap.sdk.Entry;
import com.unboundid.ldap.sdk.SearchRequest;
import com.unboundid.ldap.sdk.SearchScope;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The entries of one object class below the base. */
record EntrySource(LdapServer server, EntryType entries) implements Source {
    /** Active Directory gives at most 1,000. */
    private static final int PAGE_SIZE = 500;

    private static final int MANAGERS_KEPT = 10_000;

    @Override
    public ObjectType type() {
        return entries.metadata();
    }

    @Override
    public Scan scan(Read read) {
        return new Scan() {
            @Override
            public int maxInValues() {
                return 200;
            }

            @Override
            public int concurrency() {
                return 1;
            }

            @Override
            public Plan plan(Filter part) {
                SearchRequest search = search(read, part);
                String body = "filter: %s\nattributes: %s"
                        .formatted(search.getFilter(), String.join(" ", search.getAttributeList()));
                return new Plan(List.of(new Plan.Request("SEARCH " + search.getBaseDN(), body)), List.of());
            }

            @Override
            public void read(Filter part, Sink sink) {
                // It never waits for the consumer, since a server drops the place of a search that pauses.
                try (Session session = server.open();
                        KeySet keys = new KeySet()) {
                    Reader reader = new Reader(read, session, keys, sink);
                    session.page(search(read, part), read.pageSize().orElse(PAGE_SIZE), reader::take);
                }
            }
        };
    }

    private SearchRequest search(Read read, Filter part) {
        Stream<String> named = read.fields().stream()
                .map(field -> field.equals(EntryType.MANAGER_ID) ? EntryType.MANAGER : field)
                .filter(entries::isAttribute);
        Stream<String> always = Stream.of(
                read.defaultFields() ? "*" : EntryType.OBJECT_CLASS,
                entries.directory().dialect().stateAttribute());
        return new SearchRequest(
                DnText.of(entries.directory().baseDn()),
                SearchScope.SUB,
                new SearchFilters(entries).of(part),
                Stream.concat(always, named).distinct().toArray(String[]::new));
    }

    /** Makes the records of one search. */
    private final class Reader {
        private final Read read;
        private final Session session;
        private final KeySet keys;
        private final Sink sink;
        private final Map<String, Optional<String>> managerIds = new HashMap<>();
        private long documents;

        Reader(Read read, Session session, KeySet keys, Sink sink) {
            this.read = read;
            this.session = session;
            this.keys = keys;
            this.sink = sink;
        }

        boolean take(Entry entry) {
            // An account without an employee ID, such as an administrator's, goes by its distinguished name.
            String id = Objects.requireNonNullElse(
                    entry.getAttributeValue(type().keys().get(0)), entry.getDN());
            Optional<String> key = Optional.of(RecordKey.join(List.of(id)));
            try {
                if (keys.add(id)) {
                    sink.add(new Document(key, JsonTrees.write(record(entry, key))));
                    documents++;
                } else {
                    sink.add(
                            new Rejected(
                                    Rejected.Code.DUPLICATE_KEY,
                                    key,
                                    entry.getDN()
                                            + " has the same employee ID as another account. Correct or clear the ID of one of them."));
                }
            } catch (ConnectorException e) {
                if (e.kind() != ConnectorException.Kind.RECORD) {
                    throw e;
                }
                sink.add(new Rejected(Rejected.Code.BAD_VALUE, key, String.valueOf(e.getMessage())));
            }
            return documents < read.limit().orElse(Long.MAX_VALUE);
        }

        private ObjectNode record(Entry entry, Optional<String> key) {
            entry.getAttributes().stream()
                    .filter(attribute -> attribute.getName().contains(";range="))
                    .findFirst()
                    .ifPresent(cut -> {
                        throw new ConnectorException(
                                ConnectorException.Kind.RECORD,
                                "%s has more values than the server gives at once. Select the other fields."
                                        .formatted(cut.getBaseName()));
                    });
            ObjectNode record = entries.values(entry);
            if (!read.defaultFields()) {
                record.retain(read.fields());
            }
            if (record.hasNonNull(EntryType.MANAGER_ID)) {
                record.put(
                        EntryType.MANAGER_ID,
                        managerId(record.get(EntryType.MANAGER_ID).asText()).orElse(null));
            }
            for (Map.Entry<String, JsonNode> member : record.properties()) {
                if (member.getValue().isArray() && !isList(member.getKey())) {
                    sink.add(new Notice(
                                    Notice.Code.OTHER,
                                    key,
                                    "%s has several values, and only the first is shown. Name it in the setting multiValued."
                                            .formatted(member.getKey()))
                            .at(Place.field(member.getKey())));
                    member.setValue(member.getValue().get(0));
                }
            }
            read.fields()
                    .forEach(
                            field -> record.putIfAbsent(field, isList(field) ? record.arrayNode() : record.nullNode()));
            return record;
        }

        private boolean isList(String field) {
            return type().record().field(field).orElseThrow().repeated();
        }

        private Optional<String> managerId(String dn) {
            if (managerIds.size() >= MANAGERS_KEPT) {
                managerIds.clear();
            }
            return managerIds.computeIfAbsent(dn, any -> entries.directory().employeeIdOf(session, dn));
        }
    }
}
