package io.hcmconnect.successfactors.sfapi.report;

import io.hcmconnect.engine.filter.Values;
import io.hcmconnect.engine.input.Ambiguous;
import io.hcmconnect.engine.input.Dates;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import java.util.Optional;

/** Respells a report's dates, which may be written as the API user's locale has them. One report has one such spelling. */
final class ReportDates {
    /** Stands for every column, so that one date that leaves no doubt settles them all. */
    private static final String REPORT = "";

    private final Dates dates;

    /** @throws ConnectorException of kind {@code INVALID} if {@code dateFormat} is none */
    ReportDates(Settings options) {
        dates = new Dates(options);
    }

    static boolean isDate(Scalar type) {
        return type == Scalar.DATE || type == Scalar.INSTANT;
    }

    /** Notes whether the day or the month comes first. Returns whether its column's other dates could tell more. */
    boolean observe(String cell) {
        dates.observe(REPORT, cell.strip());
        return Values.as(new Value.Text(cell), Scalar.DATE, null).isEmpty();
    }

    /**
     * In ISO 8601. A time that comes without a zone gets none.
     *
     * @throws ConnectorException of kind {@code RECORD} if it is no date, or could be either of two
     */
    String iso(String field, String cell, Scalar type) {
        try {
            Value respelled = new Value.Text(dates.iso(REPORT, cell.strip(), type));
            return Values.as(respelled, type, null)
                    .or(() -> type == Scalar.INSTANT
                            ? Values.as(respelled, Scalar.LOCAL_DATE_TIME, null)
                            : Optional.empty())
                    .orElseThrow(() -> unfit(field, cell, "which is no date."))
                    .text();
        } catch (Ambiguous e) {
            throw unfit(field, cell, String.valueOf(e.getMessage()));
        }
    }

    private static ConnectorException unfit(String field, String cell, String reason) {
        return new ConnectorException(
                ConnectorException.Kind.RECORD, "The field %s holds '%.60s', %s".formatted(field, cell, reason));
    }
}
