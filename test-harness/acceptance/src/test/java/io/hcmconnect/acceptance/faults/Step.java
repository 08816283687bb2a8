package io.hcmconnect.acceptance.faults;

import io.hcmconnect.tenants.server.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A place in a conversation.
 *
 * @param kind of request, such as a sign-in, a schema or a page of one object
 * @param nth among those of its kind, from 1
 */
record Step(String kind, int nth) {
    private static final Pattern SOAP_CALL = Pattern.compile("Body[^>]*>\\s*<(?:[\\w-]+:)?(\\w+)");

    /** The first, the middle and the last request of each kind. */
    static List<Step> in(List<Request> conversation) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        conversation.forEach(request -> counts.merge(kindOf(request), 1, Integer::sum));
        return counts.entrySet().stream()
                .flatMap(kind -> IntStream.of(1, (kind.getValue() + 1) / 2, kind.getValue())
                        .distinct()
                        .mapToObj(nth -> new Step(kind.getKey(), nth)))
                .toList();
    }

    static String kindOf(Request request) {
        Matcher call = SOAP_CALL.matcher(request.text());
        return call.find()
                ? call.group(1)
                : request.method() + " " + request.path().replaceFirst("\\(.*", "(key)");
    }

    @Override
    public String toString() {
        return kind + " #" + nth;
    }
}
