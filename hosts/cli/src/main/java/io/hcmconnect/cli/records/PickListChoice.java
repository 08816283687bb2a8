package io.hcmconnect.cli.records;

import io.hcmconnect.spi.picklist.PickListForm;
import java.util.Optional;

/** The values of {@code --picklists}. */
public enum PickListChoice {
    RAW,
    LABEL,
    CODE,
    ID;

    /** Absent for the service's own form. */
    public Optional<PickListForm> form() {
        return this == RAW ? Optional.empty() : Optional.of(PickListForm.valueOf(name()));
    }
}
