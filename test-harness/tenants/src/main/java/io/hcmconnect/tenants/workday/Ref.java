package io.hcmconnect.tenants.workday;

import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A reference to an instance.
 *
 * @param ids ID types and their values, alternating
 */
record Ref(String wid, String descriptor, List<String> ids) {
    /** An instance whose WID derives from its first ID. */
    static Ref of(String descriptor, String... ids) {
        return new Ref(wid(ids[0], ids[1]), descriptor, List.of(ids));
    }

    static String wid(String type, String id) {
        SplittableRandom bits = new SplittableRandom(((long) type.hashCode() << 32) ^ id.hashCode());
        return HexFormat.of().toHexDigits(bits.nextLong()) + HexFormat.of().toHexDigits(bits.nextLong());
    }

    String idType() {
        return ids.get(0);
    }

    String id() {
        return ids.get(1);
    }

    Optional<String> id(String type) {
        int at = ids.indexOf(type);
        return type.equals("WID") ? Optional.of(wid) : at < 0 ? Optional.empty() : Optional.of(ids.get(at + 1));
    }

    boolean has(String type, String value) {
        return id(type).filter(value::equals).isPresent();
    }
}
