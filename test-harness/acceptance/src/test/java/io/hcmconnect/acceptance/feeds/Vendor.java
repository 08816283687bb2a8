package io.hcmconnect.acceptance.feeds;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.Tenant;
import java.time.Duration;
import java.util.Random;

/** One kind of feed, as the {@link Simulation} sees it. Many seeds use it at once. */
interface Vendor {
    Tenant start(Company company);

    Connection connect(ConnectionContext context);

    /** Chooses what one seed watches. */
    Scenario scenario(Random random, Company company);

    /** How late a commit can be and still reach a delta. */
    Duration overlap();

    /** Sets up trouble of the vendor's own for one run, such as a cursor that expires. */
    default void disturb(Tenant tenant, Random random) {}
}
