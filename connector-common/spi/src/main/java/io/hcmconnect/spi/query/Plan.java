package io.hcmconnect.spi.query;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an operation would do, with secrets masked.
 *
 * @param requests those that are known beforehand; later pages follow from their replies
 * @param notes the defaults that apply, and what is left to do here
 */
public record Plan(List<Request> requests, List<String> notes) {
    /**
     * One request.
     *
     * @param line the method and address
     * @param body empty if there is none
     */
    public record Request(String line, String body) {}

    public Plan {
        requests = List.copyOf(requests);
        notes = List.copyOf(notes);
    }

    /** This plan followed by another. A note that both have stands once. */
    public Plan and(Plan other) {
        return new Plan(
                Stream.concat(requests.stream(), other.requests.stream()).toList(),
                Stream.concat(notes.stream(), other.notes.stream()).distinct().toList());
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < requests.size(); i++) {
            Request request = requests.get(i);
            text.append("Request %d of %d: %s\n".formatted(i + 1, requests.size(), request.line()));
            text.append(request.body().stripTrailing().indent(2)).append('\n');
        }
        notes.forEach(note -> text.append("- ").append(note).append('\n'));
        return text.toString();
    }
}
