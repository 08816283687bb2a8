package io.hcmconnect.successfactors.sfapi.query;

import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.successfactors.paging.Interruption;
import io.hcmconnect.successfactors.paging.Pass;
import io.hcmconnect.successfactors.sfapi.session.Message;
import io.hcmconnect.successfactors.sfapi.session.ServiceError;
import io.hcmconnect.successfactors.sfapi.session.Session;
import org.jspecify.annotations.Nullable;

/** Pages by query and queryMore. A queryMore is never repeated: if its reply was lost, the repeat would skip a page. */
public final class CursorPass implements Pass {
    private final SyncQuery query;
    private final int startingRow;
    private Session.@Nullable Answer<Page> latest;

    public CursorPass(SyncQuery query, int startingRow) {
        this.query = query;
        this.startingRow = startingRow;
    }

    @Override
    public boolean readPage(Spool page, int pageSize) {
        return next(page, pageSize).cursor().isPresent();
    }

    Page next(Spool page, int pageSize) {
        Session.Answer<Page> previous = latest;
        try {
            latest = previous == null ? first(page, pageSize) : more(previous, page);
            return latest.value();
        } catch (ConnectorException e) {
            if (ServiceError.is(ServiceError.INTERNAL_ERROR, e) || ServiceError.is("HTTP 504", e)) {
                throw Interruption.pageTooLarge(e);
            }
            throw previous != null && costsOnlyTheCursor(e) ? Interruption.lostCursor(e) : e;
        }
    }

    private Session.Answer<Page> first(Spool page, int pageSize) {
        query.statement().log();
        return query.session().call(query.message(new Paging(startingRow, pageSize)), query.into(page));
    }

    private Session.Answer<Page> more(Session.Answer<Page> previous, Spool page) {
        Message message = Message.queryMore(previous.value().cursor().orElseThrow());
        return new Session.Answer<>(
                query.session().callOnce(previous.login(), message, query.into(page)), previous.login());
    }

    /** The statement was accepted, so a refusal now concerns the cursor or its login. */
    private static boolean costsOnlyTheCursor(ConnectorException failure) {
        return failure.retryable()
                || failure.kind() == ConnectorException.Kind.AUTHENTICATION
                || failure.kind() == ConnectorException.Kind.REFUSED;
    }
}
