package io.hcmconnect.camel;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.apache.camel.Exchange;
import org.apache.camel.spi.CamelEvent;
import org.apache.camel.support.EventNotifierSupport;

/**
 * Finds failures that an error handler took. A split, multicast or recipient list works on copies of an exchange, and
 * keeps no trace of one that failed so. But copies inherit properties, and each announces its end.
 */
final class HandledFailures extends EventNotifierSupport {
    private static final String MARK = "HcmFailureHandled";

    /** Gives whether, so far, a failure of this exchange or of a copy has been taken. */
    static BooleanSupplier watch(Exchange exchange) {
        AtomicBoolean inACopy = new AtomicBoolean();
        exchange.setProperty(MARK, inACopy);
        return () -> inACopy.get() || wasTaken(exchange);
    }

    @Override
    public boolean isEnabled(CamelEvent event) {
        return event instanceof CamelEvent.ExchangeCompletedEvent || event instanceof CamelEvent.ExchangeFailedEvent;
    }

    @Override
    public void notify(CamelEvent event) {
        if (event instanceof CamelEvent.ExchangeEvent ended
                && wasTaken(ended.getExchange())
                && ended.getExchange().getProperty(MARK) instanceof AtomicBoolean mark) {
            mark.set(true);
        }
    }

    private static boolean wasTaken(Exchange exchange) {
        return Boolean.TRUE.equals(exchange.getExchangeExtension().getErrorHandlerHandled());
    }
}
