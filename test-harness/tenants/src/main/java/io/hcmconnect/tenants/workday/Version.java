package io.hcmconnect.tenants.workday;

import java.util.Optional;
import java.util.regex.Pattern;

/** A web service version. Its major number decides which elements exist. */
record Version(String label, int major) {
    static final String DEFAULT = "v44.0";

    private static final Pattern SERVED = Pattern.compile("v(?:26\\.1|31\\.2|(?:3[2-9]|4[0-7])\\.0|46\\.[12])");

    static Optional<Version> of(String label) {
        return SERVED.matcher(label).matches()
                ? Optional.of(new Version(label, Integer.parseInt(label.substring(1, 3))))
                : Optional.empty();
    }

    /** Before there was a header to ask for them, descriptors were always sent. */
    boolean hasCommonHeader() {
        return atLeast(31);
    }

    boolean atLeast(int other) {
        return major >= other;
    }
}
