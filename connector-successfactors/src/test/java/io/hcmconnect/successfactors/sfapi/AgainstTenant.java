package io.hcmconnect.successfactors.sfapi;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.MovableClock;
import io.hcmconnect.tenants.server.Request;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** Gives each test a small simulated tenant on a clock that stands still, and a connection to it. */
abstract class AgainstTenant {
    static final int WORKERS = 60;

    final MovableClock clock = MovableClock.at("2026-10-15T08:00:00Z");
    final Company company = Company.of(WORKERS, 1, clock);
    final SuccessFactorsTenant tenant = SuccessFactorsTenant.start(company);
    final Reads reads = Reads.of(tenant);

    @AfterEach
    void stop() {
        try (tenant) {
            reads.close();
        }
    }

    /** The bodies of the requests for one operation. */
    List<String> sent(String operation) {
        return tenant.requests().all().stream()
                .filter(isCall(operation))
                .map(Request::text)
                .toList();
    }

    static Predicate<Request> isCall(String operation) {
        Pattern element = Pattern.compile("<(\\w+:)?" + operation + "[ />]");
        return request -> element.matcher(request.text()).find();
    }

    /** Fills {@code Specimen} with rows of these IDs. */
    void specimens(List<String> ids) {
        tenant.sfapi()
                .specimens()
                .replace(ids.stream()
                        .map(id -> Map.of("id", id, "text", "t" + id))
                        .toList());
    }

    static List<String> ids(int count) {
        return IntStream.range(0, count).mapToObj("%06d"::formatted).toList();
    }
}
