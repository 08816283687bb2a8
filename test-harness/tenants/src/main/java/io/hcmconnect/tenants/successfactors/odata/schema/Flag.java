package io.hcmconnect.tenants.successfactors.odata.schema;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** A {@code sap:} annotation of an entity, a property or a navigation. */
public enum Flag {
    REQUIRED('r'),
    CREATABLE('c'),
    UPDATABLE('u'),
    UPSERTABLE('p'),
    DELETABLE('d'),
    VISIBLE('v'),
    SORTABLE('s'),
    FILTERABLE('f');

    private final char letter;

    Flag(char letter) {
        this.letter = letter;
    }

    static Set<Flag> parse(String letters) {
        Set<Flag> flags = EnumSet.allOf(Flag.class);
        flags.removeIf(flag -> letters.indexOf(flag.letter) < 0);
        return flags;
    }

    /** The annotation's name, such as {@code filterable}. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
