package io.hcmconnect.flows;

import io.hcmconnect.delivery.KeyState;
import io.hcmconnect.delivery.ReasonMask;
import io.hcmconnect.delivery.RunCounts;
import io.hcmconnect.flows.definition.InvalidFlowException;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/** Makes sure that every run stores a receipt and raises its alert, even one that fails before its first read. */
record RunAttempt(Flow flow, StateStore store, RunListener listener, Consumer<RunAlert> alerts) {
    RunReport run(RunRequest request, Clock clock, Function<RunListener, RunReport> work) {
        Instant started = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        List<Receipt> ended = new ArrayList<>();
        AtomicBoolean unknownIds = new AtomicBoolean();

        try {
            RunReport report = work.apply(noting(ended, unknownIds));
            return new RunReport(report.receipts(), report.employees(), unknownIds.get());
        } catch (ConnectorException e) {
            // A mistake on the command line is shown to the user there, and needs no receipt or webhook.
            boolean mistyped = e.kind() == ConnectorException.Kind.INVALID
                    && request.trigger().kind().equals(Trigger.command().kind());
            if (ended.isEmpty() && !mistyped && !(e instanceof RunInProgressException)) {
                Receipt failed = recordFailure(request, started, e);
                ended.add(failed);
                listener.ended(failed);
            }
            throw e;
        } finally {
            ended.forEach(
                    receipt -> RunAlert.of(receipt, unknownIds.get(), store).ifPresent(alerts));
        }
    }

    private Receipt recordFailure(RunRequest request, Instant started, ConnectorException failure) {
        String name = flow.file().name();
        Receipt.Kind kind = switch (request.mode()) {
            case RUN -> flow.file().changes().isPresent() ? Receipt.Kind.CHANGES : Receipt.Kind.FULL_READ;
            case RECONCILE, SEND_ALL -> Receipt.Kind.RECONCILIATION;
            case NEW_BASELINE -> Receipt.Kind.FULL_READ;
            case RETRY -> Receipt.Kind.RETRY;
            case RESEND -> Receipt.Kind.RESEND;
        };
        // Whether the message quotes only the flow's own file. It then holds no personal data, and is stored unmasked.
        boolean quotesOnlyTheFlow = failure.kind() == ConnectorException.Kind.BASELINE_NEEDED
                || (failure instanceof InvalidFlowException
                        && request.parameters().isEmpty());
        String reason = quotesOnlyTheFlow
                ? String.valueOf(failure.getMessage())
                : new ReasonMask(() -> Structure.EMPTY).ofRun(failure);
        return store.record(new Receipt(
                0,
                name,
                kind,
                request.trigger(),
                Receipt.Status.FAILED,
                started,
                Duration.ZERO,
                Optional.empty(),
                Optional.empty(),
                RunCounts.NONE,
                0,
                List.of(),
                Optional.of(listener.stopReason().orElse(reason))));
    }

    private RunListener noting(List<Receipt> ended, AtomicBoolean unknownIds) {
        return new RunListener() {
            @Override
            public void notice(Notice notice) {
                listener.notice(notice);
            }

            @Override
            public void remark(String line) {
                listener.remark(line);
            }

            @Override
            public void parked(Rejected record) {
                listener.parked(record);
            }

            @Override
            public void unknownId(String id) {
                unknownIds.set(true);
                listener.unknownId(id);
            }

            @Override
            public void waiting(KeyState record, LocalDate date) {
                listener.waiting(record, date);
            }

            @Override
            public void progress(long read, OptionalLong expected) {
                listener.progress(read, expected);
            }

            @Override
            public Optional<String> stopReason() {
                return listener.stopReason();
            }

            @Override
            public void ended(Receipt receipt) {
                ended.add(receipt);
                listener.ended(receipt);
            }
        };
    }
}
