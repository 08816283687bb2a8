package io.hcmconnect.successfactors.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.write.Group;
import io.hcmconnect.engine.write.Row;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.write.Outcome.Status;
import io.hcmconnect.successfactors.odata.http.ODataService;
import io.hcmconnect.wire.http.NotSentException;
import io.hcmconnect.wire.http.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Creates, updates or deletes many records in one {@code $batch}. Whatever that does not confirm is then sent in a
 * request of its own, which gives its reason. So only rows that can safely go twice are batched.
 */
final class BatchRequestSender implements RowSender {
    /** Well below the 180 that the service is said to take. */
    static final int MAX_ROWS = 100;

    /** For fewer, a batch saves too little to be worth the rows that a lost reply leaves in doubt. */
    private static final int MIN_ROWS = 5;

    private final ODataService service;
    private final SingleRequestSender single;
    private final Predicate<ObjectNode> safeToRepeat;
    private volatile boolean batchFailed;

    BatchRequestSender(ODataService service, SingleRequestSender single, Predicate<ObjectNode> safeToRepeat) {
        this.service = service;
        this.single = single;
        this.safeToRepeat = safeToRepeat;
    }

    @Override
    public Plan plan(List<Group> groups) {
        boolean batches = runs(groups).stream().anyMatch(run -> run.size() >= MIN_ROWS);
        return single.plan(groups)
                .and(new Plan(List.of(), batches ? List.of("These requests travel together in $batch.") : List.of()));
    }

    @Override
    public void send(List<Group> groups, BatchAttempts attempts) {
        for (List<Group> run : runs(groups)) {
            single.send(run.size() < MIN_ROWS || batchFailed ? run : unconfirmed(run, attempts), attempts);
        }
    }

    /**
     * Cuts the groups, in their order, into those that can share a batch. A group of several rows stands alone, since
     * each of its rows must wait for the one before.
     */
    private List<List<Group>> runs(List<Group> groups) {
        List<List<Group>> runs = new ArrayList<>();
        boolean open = false;
        for (Group group : groups) {
            boolean fits = group.rows().size() == 1
                    && safeToRepeat.test(group.rows().get(0).values());
            if (!open || !fits) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(group);
            open = fits;
        }
        return runs;
    }

    /** Sends one batch, and gives the groups that are left to do. */
    private List<Group> unconfirmed(List<Group> groups, BatchAttempts attempts) {
        List<Row> rows = Group.rowsOf(groups);
        ChangeSets batch = new ChangeSets(rows.stream().map(single::write).toList());
        Request request = Request.post(service.address("$batch"), batch.contentType(), batch.body());
        List<Boolean> applied;
        try {
            applied = attempts.attempt(rows, () -> service.call(request, batch::applied));
        } catch (ConnectorException e) {
            if (e instanceof NotSentException
                    || e.kind() == ConnectorException.Kind.AUTHENTICATION
                    || e.kind() == ConnectorException.Kind.INTERRUPTED) {
                throw e;
            }
            batchFailed = true;
            if (CallFailure.of(e) == CallFailure.UNANSWERED) {
                attempts.awaitResend();
            }
            return groups;
        }
        List<Group> left = new ArrayList<>();
        for (int index = 0; index < rows.size(); index++) {
            if (applied.get(index)) {
                attempts.settle(rows.get(index), Status.APPLIED, "");
            } else {
                attempts.settle(rows.get(index), Status.NOT_APPLIED, "It failed in a $batch.");
                left.add(groups.get(index));
            }
        }
        return left;
    }
}
