package io.hcmconnect.camel;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.runtime.options.RequestOptions;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.query.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.support.SynchronizationAdapter;

/** Makes a query's records the body, and closes them when the exchange completes. */
final class QueryCall implements ProducerCall {
    static final List<Setting> OPTIONS = Stream.concat(
                    Stream.of(HcmComponent.CONNECTION, RejectionRouter.ON_REJECTED), RequestOptions.OF_QUERY.stream())
            .toList();

    private final RequestOptions options;

    QueryCall(String object, Map<String, String> given) {
        options = new RequestOptions(object, OPTIONS, given);
    }

    @Override
    public Settings settings() {
        return options.settings();
    }

    @Override
    public void perform(Exchange exchange, Connection connection, RejectionRouter rejectionRouter) {
        Query query = options.query(exchange.getMessage().getHeaders());
        Records records = new Records(query.object(), connection.queries().read(query), rejectionRouter.rejected());
        exchange.getExchangeExtension().addOnCompletion(new SynchronizationAdapter() {
            @Override
            public void onDone(Exchange done) {
                records.close();
            }
        });
        exchange.getMessage().setBody(records);
    }
}
