package io.hcmconnect.tenants.successfactors.sfapi.compound;

import io.hcmconnect.tenants.successfactors.sfapi.soap.Fault.Code;
import io.hcmconnect.tenants.successfactors.sfapi.soap.Parameters;
import java.util.Locale;

/** The values of the {@code queryMode} parameter. */
enum Mode {
    FULL,
    DELTA,
    PERIOD_DELTA,
    SNAPSHOT;

    static Mode of(Parameters parameters) {
        return parameters.one("queryMode").map(Mode::named).orElse(FULL);
    }

    boolean delta() {
        return this == DELTA || this == PERIOD_DELTA;
    }

    private static Mode named(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "delta" -> DELTA;
            case "perioddelta" -> PERIOD_DELTA;
            case "snapshot" -> SNAPSHOT;
            default -> throw Code.INVALID_REQUEST_MESSAGE.fault("Invalid queryMode '" + value + "'!");
        };
    }
}
