package io.hcmconnect.workday.session;

import io.hcmconnect.engine.json.ValueCoercion;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.query.Value;
import io.hcmconnect.wire.http.RetryPolicy;
import io.hcmconnect.wire.xml.XmlReader;
import io.hcmconnect.workday.schema.PacificTime;
import io.hcmconnect.workday.schema.XmlElement;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;

/**
 * Workday's own clock. Few services have its operation, so all ask Human_Resources, without loading its WSDL. If the user
 * may not run that, the {@code Date} header of the refusal tells the time.
 */
public final class ServerClock {
    private static final String OPERATION = "Get_Server_Timestamp";

    /** The header is stamped by other machines than the records are, and two of those can be a second apart. */
    private static final Duration MARGIN = Duration.ofSeconds(3);

    private final WorkdaySession session;
    private final AtomicReference<Instant> latestHeader = new AtomicReference<>(Instant.MIN);

    /**
     * The time, as nearly as it is known.
     *
     * @param earliest has passed for certain, so a window may end there
     * @param latest the same, unless the time came from a header
     */
    public record Reading(Instant earliest, Instant latest) {
        public boolean isExact() {
            return earliest.equals(latest);
        }
    }

    ServerClock(WorkdaySession session) {
        this.session = session;
    }

    /** A moment that has certainly passed by Workday's clock. */
    public Instant now() {
        return read().earliest();
    }

    public Reading read() {
        XmlElement body = new XmlElement(
                "Server_Timestamp_Get", Map.of("version", session.address().version()), "", List.of());
        SoapCall message = new SoapCall(OPERATION, "Human_Resources", Optional.empty(), body, RetryPolicy.ALWAYS);
        AtomicReference<Optional<Instant>> header = new AtomicReference<>(Optional.empty());
        try {
            Instant now = session.exchange(message, reply -> {
                header.set(reply.date());
                return timestamp(session.open(reply, OPERATION).body());
            });
            return new Reading(now, now);
        } catch (ConnectorException e) {
            if (e.kind() != Kind.PERMISSION && e.kind() != Kind.REFUSED) {
                throw e;
            }
            return Objects.requireNonNull(header.get()).map(this::ofHeader).orElseThrow(() -> e);
        }
    }

    /** Never before an earlier header's, as a read must not be older than the window that it is for. */
    public Reading ofHeader(Instant date) {
        Instant second = latestHeader.accumulateAndGet(date, BinaryOperator.maxBy(Comparator.naturalOrder()));
        return new Reading(second.minus(MARGIN), second.plusSeconds(1));
    }

    private static Instant timestamp(XmlReader xml) {
        String text = xml.nextChild("Server_Timestamp_Data") ? xml.text() : "";
        xml.finish();
        if (ValueCoercion.as(new Value.Text(text), Scalar.INSTANT, PacificTime.ZONE)
                        .orElse(null)
                instanceof Value.Moment now) {
            return now.value();
        }
        throw new ConnectorException(Kind.INCOMPLETE, "Workday's answer to " + OPERATION + " holds no time.");
    }
}
