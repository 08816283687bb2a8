package io.hcmconnect.successfactors.sfapi.query;

import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.successfactors.sfapi.session.Message;
import io.hcmconnect.successfactors.sfapi.session.Session;
import io.hcmconnect.successfactors.sfapi.sfql.Statement;
import io.hcmconnect.wire.xml.Transcoded;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A statement with all that is needed to send it and to read its rows.
 *
 * @param params besides those for paging
 * @param items gives the items that a row stands for
 */
public record SyncQuery(
        Session session,
        Statement statement,
        List<Message.Param> params,
        Transcoder transcoder,
        BiConsumer<Transcoded, Consumer<ReadItem>> items) {

    public SyncQuery {
        params = List.copyOf(params);
    }

    public SyncQuery with(Statement other) {
        return new SyncQuery(session, other, params, transcoder, items);
    }

    SyncQuery and(Filter condition) {
        return with(statement.and(condition));
    }

    public Plan.Request plan(Paging paging) {
        return session.plan(message(paging));
    }

    Message message(Paging paging) {
        List<Message.Param> all = new ArrayList<>(params);
        all.add(Message.Param.of("maxRows", paging.pageSize()));
        if (paging.startingRow() > 1) {
            all.add(Message.Param.of("startingRow", paging.startingRow()));
        }
        return Message.query(statement.text(), all);
    }

    /** Reads a reply into the spool, in place of whatever a failed attempt left there. */
    Function<XmlReader, Page> into(Spool page) {
        return xml -> {
            page.clear();
            return Page.read(xml, transcoder, row -> items.accept(row, page::add));
        };
    }
}
