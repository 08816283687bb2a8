package io.hcmconnect.workday.wws;

import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.workday.schema.Particle.Element;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A Get operation's request while it is put together. What the user asked for must go in. What the connector would add
 * goes in where the schema allows: an operation may take {@code Response_Filter} or {@code Response_Group}, but not both.
 */
final class RequestDraft {
    private final ServiceOperation call;
    private final GetRequest request;
    private final ObjectNode demanded;
    private final List<Consumer<ObjectNode>> offers = new ArrayList<>();

    /** @param selection the references and criteria */
    RequestDraft(ServiceOperation call, GetRequest request, ObjectNode selection) {
        this.call = call;
        this.request = request;
        demanded = selection;
    }

    /** Whether the user's own part of the request has this element. */
    boolean has(Optional<Element> part) {
        return part.filter(element -> demanded.has(element.name())).isPresent();
    }

    /** Sets a member of a part, if this operation has both. */
    void demand(Optional<Element> part, String member, Object value) {
        if (request.offers(part, member)) {
            put(demanded, part.orElseThrow(), member, value);
        }
    }

    /** The same, unless the member is set already, or clashes with what was demanded or offered before. */
    void offer(Optional<Element> part, String member, Object value) {
        if (request.offers(part, member)
                && !demanded.path(part.orElseThrow().name()).has(member)) {
            offers.add(json -> put(json, part.orElseThrow(), member, value));
        }
    }

    /** It fits the schema, unless what was demanded does not. */
    ObjectNode finish() {
        ObjectNode whole = with(demanded, json -> offers.forEach(offer -> offer.accept(json)));
        if (mistakes(whole) == 0) {
            return whole;
        }
        ObjectNode kept = demanded;
        for (Consumer<ObjectNode> offer : offers) {
            ObjectNode more = with(kept, offer);
            kept = mistakes(more) <= mistakes(kept) ? more : kept;
        }
        // Some operations require a part even when it is empty.
        for (Element part : Stream.of(request.criteria(), request.filter(), request.group())
                .flatMap(Optional::stream)
                .toList()) {
            ObjectNode more = with(kept, json -> open(json, part));
            kept = mistakes(more) < mistakes(kept) ? more : kept;
        }
        return kept;
    }

    private void put(ObjectNode json, Element part, String member, Object value) {
        open(json, part).put(member, value.toString());
    }

    /** A flag that a response group must have is false until it is set. */
    private ObjectNode open(ObjectNode json, Element part) {
        ObjectNode members = json.withObjectProperty(part.name());
        if (request.group().equals(Optional.of(part))) {
            request.type().of(part).structure().fields().stream()
                    .filter(flag -> flag.type() == Scalar.BOOLEAN && flag.is(Field.Trait.REQUIRED))
                    .forEach(flag -> members.putIfAbsent(flag.name(), BooleanNode.FALSE));
        }
        return members;
    }

    private static ObjectNode with(ObjectNode json, Consumer<ObjectNode> change) {
        ObjectNode copy = json.deepCopy();
        change.accept(copy);
        return copy;
    }

    private int mistakes(ObjectNode json) {
        return call.mistakes(json).size();
    }
}
