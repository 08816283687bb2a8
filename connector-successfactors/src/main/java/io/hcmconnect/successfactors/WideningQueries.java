package io.hcmconnect.successfactors;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import java.util.function.Function;

/**
 * Checks a query against the small metadata of its own entities first. Most navigations are declared only in the whole
 * tenant's, which is slow to fetch, so that is asked for only when the small one does not explain the query.
 */
record WideningQueries(QueryOperation near, QueryOperation wholeTenant) implements QueryOperation {
    @Override
    public Structure shape(Query query) {
        return call(queries -> queries.shape(query));
    }

    @Override
    public Plan plan(Query query) {
        return call(queries -> queries.plan(query));
    }

    @Override
    public Results<ReadItem> read(Query query) {
        return call(queries -> queries.read(query));
    }

    private <T> T call(Function<QueryOperation, T> operation) {
        try {
            return operation.apply(near);
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.INVALID) {
                throw e;
            }
            return operation.apply(wholeTenant);
        }
    }
}
