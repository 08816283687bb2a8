package io.hcmconnect.successfactors.sfapi.query;

import io.hcmconnect.successfactors.sfapi.session.SfapiReplies;
import io.hcmconnect.wire.xml.TranscodedRecord;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * What a reply to query or queryMore says besides its rows.
 *
 * @param keys of its rows; a row without one stands for itself
 * @param announced the number of rows that the service says it sent
 * @param cursor for the next page; empty on the last
 */
record SfapiPage(List<String> keys, OptionalInt announced, Optional<TranscodedRecord> last, Optional<String> cursor) {
    int rows() {
        return keys.size();
    }

    /** @param xml on the reply's element */
    static SfapiPage read(XmlReader xml, Transcoder transcoder, Consumer<TranscodedRecord> consumer) {
        SfapiReplies.enterResult(xml);
        Map<String, String> trailer = new HashMap<>();
        TranscodedRecord last = null;
        List<String> keys = new ArrayList<>();
        while (xml.nextChild()) {
            if (xml.name().equals("sfobject")) {
                last = transcoder.read(xml);
                consumer.accept(last);
                keys.add(last.key().orElseGet(last.json()::toString));
            } else {
                trailer.put(xml.name(), xml.text().strip());
            }
        }
        String count = trailer.getOrDefault("numResults", "");
        return new SfapiPage(
                keys,
                count.matches("\\d{1,9}") ? OptionalInt.of(Integer.parseInt(count)) : OptionalInt.empty(),
                Optional.ofNullable(last),
                cursor(trailer));
    }

    private static Optional<String> cursor(Map<String, String> trailer) {
        String cursor = trailer.getOrDefault("querySessionId", "");
        return switch (trailer.getOrDefault("hasMore", "")) {
            case "false", "0" -> Optional.empty();
            case "true", "1" -> {
                if (cursor.isEmpty()) {
                    throw SfapiReplies.incomplete("the querySessionId of the next page");
                }
                yield Optional.of(cursor);
            }
            default -> throw SfapiReplies.incomplete("hasMore, so further pages may be missing");
        };
    }
}
