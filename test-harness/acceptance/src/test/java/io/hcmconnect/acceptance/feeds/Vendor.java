package io.hcmconnect.acceptance.feeds;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.changes.ChangeOperation;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.server.Tenant;
import java.time.Duration;
import java.util.Map;
import java.util.Random;

/** One kind of feed, as the {@link Simulation} sees it. Many seeds use it at once. */
interface Vendor {
    Tenant start(Company company);

    default Map<String, String> settings(Tenant tenant) {
        return tenant.connectionSettings();
    }

    Connection connect(ConnectionContext context);

    default Feed open(ChangeOperation changes, FeedRequest request) {
        return changes.open(request);
    }

    /** Chooses what one seed watches. */
    Scenario scenario(Random random, Company company);

    /** How late a commit can be and still reach a delta. */
    Duration overlap();

    /** Whether no delta can show this edit, even if it is logged and commits at once. */
    default boolean leavesNoTrace(Transaction entry) {
        return false;
    }

    /** How many edits are made at once while a run is reading. */
    default int editsMidRun() {
        return 1;
    }

    /** Sets up trouble of the vendor's own for one run, such as a cursor that expires. */
    default void disturb(Tenant tenant, Random random) {}
}
