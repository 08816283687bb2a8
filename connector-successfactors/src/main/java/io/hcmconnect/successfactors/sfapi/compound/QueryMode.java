package io.hcmconnect.successfactors.sfapi.compound;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Setting;
import java.util.stream.Stream;

/** What a CompoundEmployee query returns. */
public enum QueryMode {
    FULL("full"),
    DELTA("delta"),
    PERIOD_DELTA("periodDelta"),
    SNAPSHOT("snapshot");

    public static final Setting OPTION = Setting.defaulted(
                    "queryMode",
                    Setting.Kind.TEXT,
                    FULL.word,
                    "Whole employees, their changes, their changes in a pay period, or the data as once stored.")
            .oneOf(Stream.of(values()).map(QueryMode::toString).toArray(String[]::new));

    private final String word;

    QueryMode(String word) {
        this.word = word;
    }

    public static QueryMode of(Settings options) {
        String chosen = options.optional(OPTION, Settings::text).orElse(FULL.word);
        return Stream.of(values())
                .filter(mode -> mode.word.equals(chosen))
                .findFirst()
                .orElseThrow();
    }

    boolean isDelta() {
        return this == DELTA || this == PERIOD_DELTA;
    }

    /** As the service and the option spell it. */
    @Override
    public String toString() {
        return word;
    }
}
