package io.hcmconnect.successfactors.sfapi.compound;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.Setting;
import java.util.List;
import java.util.stream.Stream;

/** A value of CompoundEmployee's {@code resultOptions}, and the modes in which it means something. */
public enum ResultOption {
    CHANGED_SEGMENTS_ONLY("changedSegmentsOnly", QueryMode.DELTA, QueryMode.PERIOD_DELTA),
    CHANGED_FIELDS_ONLY("changedFieldsOnly", QueryMode.DELTA, QueryMode.PERIOD_DELTA),
    ALL_JOB_CHANGES_PER_DAY("allJobChangesPerDay", QueryMode.FULL, QueryMode.SNAPSHOT),
    ALL_COMPENSATION_CHANGES_PER_DAY("allCompensationChangesPerDay", QueryMode.FULL, QueryMode.SNAPSHOT),
    RENDER_PREVIOUS_TAGS("renderPreviousTags", QueryMode.DELTA, QueryMode.PERIOD_DELTA),
    IS_NOT_FIRST_QUERY("isNotFirstQuery", QueryMode.PERIOD_DELTA);

    public static final Setting OPTION = Setting.optional(
                    "resultOptions", Setting.Kind.LIST, "What the service leaves out of, or adds to, each employee.")
            .oneOf(Stream.of(values()).map(ResultOption::toString).toArray(String[]::new));

    private final String word;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<QueryMode> modes;

    ResultOption(String word, QueryMode... modes) {
        this.word = word;
        this.modes = List.of(modes);
    }

    public static List<ResultOption> of(Settings options) {
        List<String> chosen = options.list(OPTION);
        return Stream.of(values())
                .filter(option -> chosen.contains(option.word))
                .toList();
    }

    List<QueryMode> modes() {
        return modes;
    }

    /** As the service and the option spell it. */
    @Override
    public String toString() {
        return word;
    }
}
