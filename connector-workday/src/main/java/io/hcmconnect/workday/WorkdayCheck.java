package io.hcmconnect.workday;

import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.wire.http.Checklist;
import io.hcmconnect.workday.session.Session;
import io.hcmconnect.workday.wws.ServerClock;
import java.net.URI;
import java.util.List;

/** Reads the clock, a WSDL and one worker's reference. */
record WorkdayCheck(Session session, QueryOperation queries) implements ConnectionCheck {
    private static final String WORKERS = "Get_Workers";

    @Override
    public List<Finding> run() {
        return new Checklist(URI.create(session.address().base()))
                .step(Checklist.CREDENTIALS, () -> "Signed in. Workday's clock says " + ServerClock.read(session) + ".")
                .step(Checklist.VERSION, this::version)
                .step(Checklist.PERMISSION, this::permission)
                .findings();
    }

    private String version() {
        queries.shape(Query.of(WORKERS));
        return "The tenant '%s' offers %s."
                .formatted(session.address().tenant(), session.address().version());
    }

    private String permission() {
        Query one = Query.of(WORKERS).withSelect(List.of("Worker_Reference")).withLimit(1);
        if (queries.read(one).toList().stream().noneMatch(Document.class::isInstance)) {
            throw new ConnectorException(
                    Kind.PERMISSION, WORKERS + " runs, but shows this user no worker. Check its security group.");
        }
        return "The user can read workers.";
    }
}
