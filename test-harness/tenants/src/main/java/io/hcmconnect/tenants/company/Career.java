package io.hcmconnect.tenants.company;

import java.util.stream.IntStream;

/** The story that a generated worker has. The pattern repeats every 50 workers, whatever the seed. */
public enum Career {
    /** Every tenth worker, from index 0, who is the chief executive. */
    MANAGER,
    /** Has a second job, and a home email beside the business one. */
    TWO_JOBS,
    LEAVER,
    REHIRE,
    /** Starts three days after the company's start day. Has a business email, but the home one is primary. */
    FUTURE_HIRE,
    /** A finished contract. The next index is the same person as an employee. */
    CONVERTED_CONTRACTOR,
    /** Shares a worker ID with the index before. */
    CONVERTED_EMPLOYEE,
    CONTRACTOR,
    /** Starts thirty days after the company's start day, and has no business email yet. */
    DISTANT_HIRE,
    NO_EMERGENCY_CONTACT,
    /** The last day is five days after the company's start day. */
    LEAVING_SOON,
    /** Started in the three weeks before the company's start day. */
    RECENT_HIRE,
    /** Moved department in the last week, and has a rise coming. */
    RECENT_MOVE,
    STEADY;

    private static final int CYCLE = 50;

    public static Career of(int index) {
        return switch (index % CYCLE) {
            case 0, 10, 20, 30, 40 -> MANAGER;
            case 1, 31 -> TWO_JOBS;
            case 2, 22, 42 -> LEAVER;
            case 3 -> REHIRE;
            case 4 -> FUTURE_HIRE;
            case 5 -> CONVERTED_CONTRACTOR;
            case 6 -> CONVERTED_EMPLOYEE;
            case 7, 27 -> CONTRACTOR;
            case 8 -> DISTANT_HIRE;
            case 9 -> NO_EMERGENCY_CONTACT;
            case 11 -> LEAVING_SOON;
            case 12 -> RECENT_HIRE;
            case 13, 33 -> RECENT_MOVE;
            default -> STEADY;
        };
    }

    /** The index of the first worker with this career: below 10 up to {@link #NO_EMERGENCY_CONTACT}, else below 15. */
    public int firstIndex() {
        return IntStream.range(0, CYCLE)
                .filter(index -> of(index) == this)
                .findFirst()
                .orElseThrow();
    }
}
