package io.hcmconnect.delivery;

import io.hcmconnect.spi.ConnectorException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** An end of a delivery. A network failure names only an address, so this says whose it is. */
public enum Side {
    SOURCE("The source failed. "),
    TARGET("The target failed. ");

    /** Marks a failure that has been attributed. A read can flush a batch, so the innermost side is the right one. */
    private static final class Attributed extends RuntimeException {
        Attributed(Side side) {
            super(side.name(), null, false, false);
        }
    }

    private final String sentence;

    Side(String sentence) {
        this.sentence = sentence;
    }

    public <T> T call(Supplier<T> work) {
        try {
            return work.get();
        } catch (ConnectorException e) {
            throw blame(e);
        }
    }

    public void run(Runnable work) {
        try {
            work.run();
        } catch (ConnectorException e) {
            throw blame(e);
        }
    }

    /** Gives the same failure, which says so if it is one of the network. */
    public ConnectorException blame(ConnectorException failure) {
        if ((failure.kind() == ConnectorException.Kind.NETWORK || failure.kind() == ConnectorException.Kind.TLS)
                && Stream.of(failure.getSuppressed()).noneMatch(Attributed.class::isInstance)) {
            failure.addSuppressed(new Attributed(this));
            failure.redact(message -> sentence + message);
        }
        return failure;
    }
}
