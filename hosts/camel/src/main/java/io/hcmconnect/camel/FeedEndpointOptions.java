package io.hcmconnect.camel;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.runtime.options.FeedText;
import io.hcmconnect.runtime.options.RequestOptions;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.Setting.Kind;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.sync.Fingerprint;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.state.StateStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The checked options of {@code hcm:changes}. */
final class FeedEndpointOptions {
    private static final Setting STATE = Setting.required(
            "state", Kind.FILE, "The state file, which keeps the cursor, the receipts and the ledger.");
    private static final Setting NAME =
            Setting.defaulted("name", Kind.TEXT, "changes", "Tells this feed from others in the state file.");
    private static final Setting RECONCILE_EVERY = Setting.optional(
            "reconcileEvery", Kind.TEXT, "How often to compare a full read with the ledger, or never. Default: 7d.");
    private static final Setting MAX_DELETES = Setting.optional(
                    "maxDeletes", Kind.INTEGER, "The percentage of records that a run may delete. Default: 10.")
            .between(0, 100);
    private static final Setting MAX_EMPTIED = Setting.optional(
            "maxEmptied",
            Kind.TEXT,
            "In how many records a run may empty one field: a share, a count or off. Default: 10%.");
    private static final Setting APPROVE = Setting.optional(
            "approve",
            Kind.INTEGER,
            "The number of a held run whose changes may go, if the source still says the same.");
    private static final Setting NEW_BASELINE = Setting.optional(
            "newBaseline",
            Kind.BOOLEAN,
            "Start again from a full read if the query has changed or the cursor has expired.");
    static final List<Setting> OPTIONS = Stream.concat(
                    Stream.of(
                            HcmComponent.CONNECTION,
                            STATE,
                            NAME,
                            RECONCILE_EVERY,
                            MAX_DELETES,
                            MAX_EMPTIED,
                            APPROVE,
                            NEW_BASELINE,
                            RejectionRouter.ON_REJECTED),
                    RequestOptions.OF_FEED.stream())
            .toList();

    private final RequestOptions request;
    private final Duration reconcileEvery;
    private final Brake brake;

    FeedEndpointOptions(String object, Map<String, String> given) {
        request = new RequestOptions(object, OPTIONS, given);
        // No header can fill a parameter here, so the text can be checked at once.
        request.feed();
        reconcileEvery = settings()
                .optional(RECONCILE_EVERY, Settings::text)
                .map(text -> FeedText.interval("The option 'reconcileEvery'", text))
                .orElse(Sync.USUAL_RECONCILIATION);
        brake = new Brake(
                settings()
                        .optional(MAX_DELETES, Settings::integer)
                        .<Brake.Limit>map(Brake.Share::new)
                        .orElse(Brake.DEFAULT.deletes()),
                settings()
                        .optional(MAX_EMPTIED, Settings::text)
                        .map(Brake.Limit::parse)
                        .orElse(Brake.DEFAULT.emptied()),
                Brake.DEFAULT.shrink());
    }

    Settings settings() {
        return request.settings();
    }

    String name() {
        return settings().text(NAME);
    }

    boolean allowsNewBaseline() {
        return settings().flag(NEW_BASELINE);
    }

    StateStore openStore() {
        return StateStore.open(settings().file(STATE));
    }

    /** For one run, with that run's {@code today}. */
    Sync sync(StateStore store, HcmComponent.Tenant tenant) {
        FeedRequest watched = request.feed();
        Feed feed = tenant.connection()
                .changes()
                .orElseThrow(() -> ConnectorException.invalid("This connector has no change feeds."))
                .open(watched);
        Fingerprint fingerprint = Fingerprint.of(
                request.definition(tenant.identity()), request.definitionInFirstFormat(tenant.identity()));
        Sync sync = Sync.of(store, name(), feed, fingerprint)
                .watching(watched)
                .startingAt(request.start())
                .reconcilingEvery(reconcileEvery)
                .brake(brake)
                .countingRequests(tenant.connection()::requestCount);
        return settings()
                .optional(APPROVE, Settings::integer)
                .map(sync::approving)
                .orElse(sync);
    }
}
