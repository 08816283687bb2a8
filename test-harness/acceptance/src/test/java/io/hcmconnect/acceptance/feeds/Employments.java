package io.hcmconnect.acceptance.feeds;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.History;
import java.util.List;

/** SuccessFactors shows a contractor turned employee as one person with two employments. */
final class Employments {
    private Employments() {}

    /** Oldest first. */
    static List<History> ofPerson(Company company, History one) {
        return company.byWorkerId(one.identity().workerId()).stream()
                .flatMap(identity -> company.history(identity.index()).stream())
                .toList();
    }
}
