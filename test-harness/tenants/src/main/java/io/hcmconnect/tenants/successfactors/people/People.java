package io.hcmconnect.tenants.successfactors.people;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Identity;
import java.util.List;

/**
 * A company's worker record is an employment, and its worker ID is the {@code personIdExternal}. A contractor turned
 * employee is one person with two employments.
 */
public final class People {
    private static final String SECOND = "-1";

    private People() {}

    /** The person's ID for a first employment, and that with a suffix for a second. */
    public static String userId(Identity employment) {
        return isFirst(employment) ? employment.workerId() : employment.workerId() + SECOND;
    }

    /** Every employment of the same person, oldest first. The last one holds the person's own data. */
    public static List<Identity> employments(Company company, Identity one) {
        return one.contractor() || !isFirst(one) ? company.byWorkerId(one.workerId()) : List.of(one);
    }

    private static boolean isFirst(Identity employment) {
        return Integer.parseInt(employment.workerId()) == employment.index() + 1;
    }
}
