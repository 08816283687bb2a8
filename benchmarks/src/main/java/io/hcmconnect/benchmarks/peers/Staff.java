package io.hcmconnect.benchmarks.peers;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Six fields that are calculated from a worker's, in plain Java. */
public record Staff(String id, String name, String title, String hired, String status, BigDecimal fte) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("dd.MM.yyyy", Locale.ROOT);
    private static final BigDecimal FULL_TIME = new BigDecimal("37.5");
    private static final int ID_DIGITS = 14;
    private static final int TITLE_CHARACTERS = 20;

    public static Staff of(
            String employeeId, String name, String jobTitle, LocalDate hireDate, boolean active, BigDecimal hours) {
        return new Staff(
                "0".repeat(ID_DIGITS - employeeId.length()) + employeeId,
                name.toUpperCase(Locale.ROOT),
                jobTitle.substring(0, Math.min(jobTitle.length(), TITLE_CHARACTERS)),
                DAY.format(hireDate),
                active ? "A" : "I",
                hours.divide(FULL_TIME, 2, RoundingMode.HALF_UP));
    }
}
