package io.hcmconnect.successfactors.changes.compound;

import static io.hcmconnect.successfactors.changes.compound.EmployeeQueries.among;

import io.hcmconnect.engine.changes.KeyScan;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.FeedItem;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import io.hcmconnect.successfactors.changes.LookupDeletes;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks up the employee ID for each delete. A delete's key is the service's internal number, which no target knows. */
final class MissingEmployees {
    private final QueryOperation reads;
    private final EmployeeQueries queries;
    private boolean keysConfirmed;

    MissingEmployees(QueryOperation reads, EmployeeQueries queries) {
        this.reads = reads;
        this.queries = queries;
    }

    /**
     * Gives each delete its employee ID, unless the employee has left no trace.
     *
     * @param answers for one batch of keys
     * @param since a delta from then on still shows a hire that has been rescinded
     */
    Results<FeedItem> named(Results<FeedItem> answers, Optional<Instant> since) {
        return new LookupDeletes(answers, gone -> employeeIds(gone, since));
    }

    private Map<String, String> employeeIds(List<String> keys, Optional<Instant> since) {
        Map<String, String> ids = new HashMap<>();
        collect(among(queries.everyone(), keys), ids);
        List<String> rest = keys.stream().filter(key -> !ids.containsKey(key)).toList();
        since.ifPresent(moment -> collect(among(queries.personsChangedSince(moment), rest), ids));
        if (ids.isEmpty()) {
            confirmKeys();
        }
        return ids;
    }

    private void collect(Query query, Map<String, String> ids) {
        for (ReadItem item : reads.read(query).toList()) {
            if (item instanceof Document document) {
                EmployeeReader.EXTERNAL_ID
                        .text(JsonTrees.read(document.json()))
                        .ifPresent(id -> document.key().ifPresent(key -> ids.put(key, id)));
            }
        }
    }

    /**
     * Checks that a lookup by key finds an employee who is known to exist. On a tenant where it never does, every
     * lookup would turn into a delete.
     */
    private void confirmKeys() {
        if (keysConfirmed) {
            return;
        }
        List<String> present = KeyScan.of(reads.read(queries.anyone())).toList();
        if (!present.isEmpty()
                && KeyScan.of(reads.read(among(queries.everyone(), present)))
                        .toList()
                        .isEmpty()) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "CompoundEmployee does not find an employee by id, as person_id. So the feed cannot tell who is gone, and deletes nobody. Run hcm check on the connection.");
        }
        keysConfirmed = true;
    }
}
