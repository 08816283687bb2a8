package io.hcmconnect.successfactors.odata.http;

import io.hcmconnect.wire.http.Request;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The options of a request, in order. Each value is encoded here, and nowhere else. Immutable. */
public final class QueryString {
    /** The service answers 414 to a request line of about 8 KB. */
    public static final int LONGEST_ADDRESS = 8000;

    public static final QueryString EMPTY = new QueryString(Map.of());

    private final Map<String, String> options;

    private QueryString(Map<String, String> options) {
        this.options = options;
    }

    /** Replaces an option of that name. An empty value leaves it out. */
    public QueryString with(String name, Object value) {
        Map<String, String> more = new LinkedHashMap<>(options);
        more.put(name, value.toString());
        more.remove(name, "");
        return new QueryString(more);
    }

    public String encoded() {
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + withPlainPunctuation(Request.encode(option.getValue())))
                .collect(Collectors.joining("&"));
    }

    /** For people: one option a line, not encoded. */
    public String readable() {
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + option.getValue())
                .collect(Collectors.joining("\n"));
    }

    /** A link repeats the query, perhaps with more escapes than we sent. If that makes it too long, they are undone. */
    static String compact(String link) {
        return link.length() > LONGEST_ADDRESS ? withPlainPunctuation(link) : link;
    }

    /** These mean nothing in a query string, and escaping them would halve the values that one request can carry. */
    private static String withPlainPunctuation(String encoded) {
        return encoded.replace("%27", "'")
                .replace("%2C", ",")
                .replace("%28", "(")
                .replace("%29", ")")
                .replace("%3A", ":");
    }
}
