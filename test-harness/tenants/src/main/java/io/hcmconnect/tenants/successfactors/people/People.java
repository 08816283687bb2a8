package io.hcmconnect.tenants.successfactors.people;

import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A company's worker record is an employment, and its worker ID is the {@code personIdExternal}. A contractor turned
 * employee is one person with two employments.
 */
public final class People {
    private static final String SECOND = "-1";
    private static final Pattern FIRST = Pattern.compile("\\d{6,9}");
    private static final int CYCLE = 50;
    private static final int RING_START = 17;
    private static final int RING = 3;

    private People() {}

    /** For a first employment, usually the person's ID. A second employment has that with a suffix. */
    public static String userId(Identity employment) {
        if (!isFirst(employment)) {
            return employment.workerId() + SECOND + employment.suffix();
        }
        return employment.suffix().isEmpty()
                ? firstUserId(employment.index())
                : employment.workerId() + employment.suffix();
    }

    /**
     * Three people in every fifty have each other's person IDs as their user IDs: the persons 000018, 000019 and 000020
     * are the users 000019, 000020 and 000018.
     */
    public static String firstUserId(int index) {
        return idAt(rotated(index, 1));
    }

    /** The only person who can have this user ID. */
    public static String personOf(String userId) {
        return FIRST.matcher(userId).matches()
                ? idAt(rotated(Integer.parseInt(userId) - 1, RING - 1))
                : userId.split("-", 2)[0];
    }

    private static int rotated(int index, int steps) {
        int place = index % CYCLE - RING_START;
        return place < 0 || place >= RING ? index : index - place + (place + steps) % RING;
    }

    /** Every employment of the same person, oldest first. The last one holds the person's own data. */
    public static List<Identity> employments(Company company, Identity one) {
        return one.contractor() || !isFirst(one) ? company.byWorkerId(one.workerId()) : List.of(one);
    }

    /**
     * Personal information is the person's, so that of a contract stays, and ends when the employee's begins.
     *
     * @param records oldest first
     */
    public static List<Slice<Fact.Personal>> personalSlices(List<History> records) {
        List<Slice<Fact.Personal>> slices = new ArrayList<>();
        for (History record : records) {
            List<Slice<Fact.Personal>> own = record.slices(Fact.Personal.class);
            if (!own.isEmpty()) {
                Slice<Fact.Personal> first = own.get(0);
                slices.removeIf(slice -> !slice.start().isBefore(first.start()));
                slices.replaceAll(slice -> slice.endedBy(first));
                slices.addAll(own);
            }
        }
        return slices;
    }

    private static boolean isFirst(Identity employment) {
        return Integer.parseInt(employment.workerId()) == employment.index() + 1;
    }

    private static String idAt(int index) {
        String digits = Integer.toString(index + 1);
        return "0".repeat(Math.max(0, 6 - digits.length())) + digits;
    }
}
