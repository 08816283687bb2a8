package io.hcmconnect.cli.changes;

import io.hcmconnect.spi.changes.FeedRequest;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.sync.Fingerprint;
import java.util.TreeSet;

/** The parts of a command line that make a feed what it is. */
final class Definition {

    private Definition() {}

    static Fingerprint of(String tenant, FeedRequest request, String filter) {
        Query query = request.query();
        return Fingerprint.EMPTY
                .with("connection", tenant)
                .with("object", query.object())
                .with("--select", query.select().toString())
                .with("--where or --param", filter)
                .with("--option", query.options().toString())
                .with("--picklists", query.pickLists().map(Enum::name).orElse(""))
                .with("--join", query.joins().toString())
                .with("--events", new TreeSet<>(request.events()).toString())
                .with("use of --period", request.period().isPresent() ? "yes" : "");
    }
}
