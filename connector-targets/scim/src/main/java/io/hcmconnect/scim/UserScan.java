package io.hcmconnect.scim;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.spill.KeySet;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.RecordKey;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.wire.http.Request;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** One read of users. */
final class UserScan implements Scan {
    private static final int PAGE_SIZE = 100;
    private static final int MAX_FILTER_CHARACTERS = 3000;
    private static final int MAX_MANAGERS_KEPT = 20_000;

    record Users(ScimService service, int filterValues, int concurrency) implements Source {
        @Override
        public ObjectType type() {
            return UserSchema.TYPE;
        }

        @Override
        public Scan scan(Read read) {
            return new UserScan(this, read);
        }
    }

    private final Users users;
    private final Read read;
    private final Map<String, String> managers = new ConcurrentHashMap<>();

    private UserScan(Users users, Read read) {
        this.users = users;
        this.read = read;
    }

    @Override
    public int maxInValues() {
        return users.filterValues();
    }

    @Override
    public boolean fits(Filter part) {
        return Request.encode(new ScimFilter(part).text()).length() <= MAX_FILTER_CHARACTERS;
    }

    @Override
    public int concurrency() {
        return users.concurrency();
    }

    @Override
    public Plan plan(Filter part) {
        String line =
                users.service().search(new ScimFilter(part), 1, pageSize()).line();
        return new Plan(List.of(new Plan.Request(line, "")), List.of());
    }

    /**
     * Pages go by position, so a user who is removed meanwhile would make the read skip another. Each page therefore
     * starts with the last user of the one before, which shows that nothing has moved.
     */
    @Override
    public void read(Filter part, Sink sink) {
        try (KeySet keys = new KeySet()) {
            long seen = 0;
            String last = "";
            for (long total = 1; seen < total && seen < read.limit().orElse(Long.MAX_VALUE); ) {
                sink.awaitRoom();
                int overlap = seen == 0 ? 0 : 1;
                ScimService.Page page = page(part, seen + 1 - overlap, pageSize() + overlap);
                List<ObjectNode> found = page.users();
                if (overlap > 0
                        && (found.size() <= overlap
                                || !ScimService.idOf(found.get(0)).equals(last))) {
                    throw new ConnectorException(
                            Kind.INCOMPLETE,
                            "The list of users moved between two pages, so one could be missed. Read it again.");
                }
                for (ObjectNode user : found.subList(overlap, found.size())) {
                    sink.add(item(UserSchema.row(user), keys));
                    last = ScimService.idOf(user);
                    seen++;
                }
                total = page.total();
            }
        }
    }

    private ScimService.Page page(Filter part, long start, int count) {
        try {
            return users.service().page(new ScimFilter(part), start, count);
        } catch (ScimService.Refusal refusal) {
            throw ConnectorException.invalid(
                    "The service refused the search: %s. If it takes no 'or', set 'filterValues: 1'."
                            .formatted(refusal.getMessage()));
        }
    }

    private ReadItem item(ObjectNode row, KeySet keys) {
        String externalId = row.path(UserSchema.EXTERNAL_ID).asText("");
        // A user whom nobody provisions, such as an administrator, needs a key that no externalId can have.
        String key = RecordKey.join(
                externalId.isEmpty() ? List.of("", row.path(UserSchema.ID).asText()) : List.of(externalId));
        if (!keys.add(key)) {
            return Rejected.of(
                    Rejected.Code.DUPLICATE_KEY,
                    key,
                    "The user %s has this externalId too. Correct or clear the externalId of one of them."
                            .formatted(row.path(UserSchema.USER_NAME).asText()));
        } else if (row.hasNonNull(UserSchema.MANAGER)
                && (read.defaultFields() || read.fields().contains(UserSchema.MANAGER))) {
            row.put(UserSchema.MANAGER, manager(row.get(UserSchema.MANAGER).asText()));
        }
        return new Document(Optional.of(key), JsonTrees.write(row));
    }

    /** A manager without an {@code externalId} shows as the service's ID, and so not as "no manager". */
    private String manager(String id) {
        String known = managers.get(id);
        if (known == null) {
            known = users.service().externalIdOf(id).orElse(id);
            if (managers.size() < MAX_MANAGERS_KEPT) {
                managers.put(id, known);
            }
        }
        return known;
    }

    private int pageSize() {
        return read.pageSize().orElse(PAGE_SIZE);
    }
}
