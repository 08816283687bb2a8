package io.hcmconnect.camel;

import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Change;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.OutgoingChange;
import io.hcmconnect.sync.RunHeldException;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.Target;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.RollbackExchangeException;
import org.apache.camel.support.ScheduledPollConsumer;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the delivery loop with the route as its target: one exchange for each change, and then the cursor. */
final class FeedConsumer extends ScheduledPollConsumer {
    private static final Logger LOG = LoggerFactory.getLogger(FeedConsumer.class);
    private static final int SECONDS_TO_STOP = 30;

    private final HcmComponent component;
    private final FeedEndpointOptions options;
    private final RejectionRouter rejectionRouter;
    private final HandledFailures handledFailures = new HandledFailures();
    private final ReentrantLock running = new ReentrantLock();

    FeedConsumer(FeedEndpoint endpoint, Processor processor, HcmComponent component, FeedEndpointOptions options) {
        super(endpoint, processor);
        this.component = component;
        this.options = options;
        this.rejectionRouter = new RejectionRouter(endpoint.getCamelContext(), options.settings());
    }

    @Override
    protected void doStart() throws Exception {
        // A wrong connection or state file stops the route at its start.
        component.tenant(options.settings());
        options.openStore().close();
        rejectionRouter.start();
        ServiceHelper.startService(handledFailures);
        getEndpoint().getCamelContext().getManagementStrategy().addEventNotifier(handledFailures);
        super.doStart();
    }

    @Override
    protected int poll() {
        running.lock();
        try (StateStore store = options.openStore()) {
            forceConsumerAsReady();
            Receipt receipt = run(
                    options.sync(store, component.tenant(options.settings())).listener(new FeedListener()));
            LOG.info("{}: {}", options.name(), receipt.summary());
            return (int) Math.min(Integer.MAX_VALUE, receipt.counts().delivered());
        } catch (ConnectorException e) {
            if (isPollAllowed()) {
                throw e;
            }
            LOG.info("{}: stopped in mid-run, which the next run makes up for. {}", options.name(), e.getMessage());
            return 0;
        } finally {
            running.unlock();
        }
    }

    private Receipt run(Sync sync) {
        Target.Batched route = this::send;
        try {
            return sync.run(route, Trigger.schedule());
        } catch (RunHeldException e) {
            throw new ConnectorException(
                    e.kind(),
                    "%s If that is right, set approve=%d."
                            .formatted(e.getMessage(), e.receipt().run()),
                    e);
        } catch (ConnectorException e) {
            if (e.kind() != ConnectorException.Kind.BASELINE_NEEDED) {
                throw e;
            } else if (!options.allowsNewBaseline()) {
                throw new ConnectorException(e.kind(), e.getMessage() + " newBaseline=true allows a new baseline.");
            }
            LOG.warn("{}: starting a new baseline. {}", options.name(), e.getMessage());
            return sync.newBaseline(route, Trigger.schedule());
        }
    }

    /** A failed exchange may have done part of its work, so its key is in doubt, not merely refused. */
    private void send(List<OutgoingChange> batch, Target.Outcomes outcomes) {
        batch.forEach(outcomes::notSent);
        for (OutgoingChange outgoing : batch) {
            if (!isPollAllowed()) {
                throw new ConnectorException(ConnectorException.Kind.INTERRUPTED, "The route is stopping.");
            }
            outcomes.unknown(outgoing, "");
            Exception failure = exchange(outgoing.change());
            if (failure == null) {
                outcomes.delivered(outgoing);
            } else if (failure instanceof ConnectorException bad && bad.kind() == ConnectorException.Kind.RECORD) {
                outcomes.unknown(outgoing, String.valueOf(bad.getMessage()));
            } else {
                // Not its message, which would be stored, and which Camel may have filled with the record.
                throw new ConnectorException(
                        ConnectorException.Kind.REFUSED,
                        "The route failed with %s. The next run gives the undelivered changes again."
                                .formatted(failure.getClass().getName()),
                        failure);
            }
        }
    }

    /** Gives the failure, if there was one. One that an error handler took is of kind {@code RECORD}. */
    private @Nullable Exception exchange(Change change) {
        Exchange exchange = createExchange(false);
        try {
            Message message = exchange.getIn();
            message.setBody(ChangeJson.write(change).toString());
            message.setHeader(HcmHeaders.KEY, change.key());
            message.setHeader(HcmHeaders.CHANGE, ChangeJson.label(change.kind()));
            change.event().ifPresent(event -> message.setHeader(HcmHeaders.EVENT, ChangeJson.label(event)));
            change.effectiveDate().ifPresent(day -> message.setHeader(HcmHeaders.EFFECTIVE_DATE, day.toString()));
            change.employeeId().ifPresent(id -> message.setHeader(HcmHeaders.EMPLOYEE_ID, id));
            BooleanSupplier handled = HandledFailures.watch(exchange);
            getProcessor().process(exchange);
            return failureOf(exchange, handled.getAsBoolean());
        } catch (Exception e) {
            return e;
        } finally {
            releaseExchange(exchange, false);
        }
    }

    private static @Nullable Exception failureOf(Exchange exchange, boolean handled) {
        if (exchange.getException() != null) {
            return exchange.getException();
        } else if (exchange.isRollbackOnly() || exchange.isRollbackOnlyLast()) {
            return new RollbackExchangeException(exchange);
        } else if (handled) {
            // The target lacks the change. Were the ledger to say otherwise, not even a reconciliation would send it.
            return new ConnectorException(
                    ConnectorException.Kind.RECORD, "The route failed, and its error handler took the exchange.");
        }
        return null;
    }

    /** Waits for the run to store what it has delivered, before the component closes its connection. */
    @Override
    protected void doStop() throws Exception {
        super.doStop();
        if (running.tryLock(SECONDS_TO_STOP, TimeUnit.SECONDS)) {
            running.unlock();
        }
        getEndpoint().getCamelContext().getManagementStrategy().removeEventNotifier(handledFailures);
        ServiceHelper.stopService(handledFailures);
        rejectionRouter.stop();
    }

    private final class FeedListener implements RunListener {
        @Override
        public void notice(Notice notice) {
            LOG.warn("{}: {}", options.name(), notice);
        }

        @Override
        public void parked(Rejected record) {
            LOG.warn("{}: parked {}", options.name(), record);
            rejectionRouter.rejected().ifPresent(handler -> handler.accept(record));
        }
    }
}
