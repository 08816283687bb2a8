package io.hcmconnect.scim;

import io.hcmconnect.engine.account.AccountTarget;
import io.hcmconnect.engine.read.Pipeline;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.engine.write.Target;
import io.hcmconnect.engine.write.WritePipeline;
import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectionCheck;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.write.WriteOperation;
import io.hcmconnect.spi.write.WriteRequest;
import io.hcmconnect.wire.auth.HttpAuth;
import io.hcmconnect.wire.http.Http;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** One service, whose only object is {@code User}. */
final class ScimConnection implements Connection, Browser, WritePipeline.Targets {
    private final Http http;
    private final ScimService service;
    private final Source users;
    private final QueryOperation queries = new Pipeline(this::source);
    private final WriteOperation writes = new WritePipeline(this).comparingWith(queries);

    ScimConnection(Settings settings, Clock clock) {
        URI url = settings.url(ScimConnector.URL);
        if (url.getRawQuery() != null || url.getPath().matches("(?i).*/Users/*")) {
            throw ConnectorException.invalid("'url' must be the base address, without /Users and without a query.");
        }
        http = Http.open(settings);
        service = new ScimService(url, new HttpAuth(settings, http, clock));
        users = new UserScan.Users(service, settings.integer(ScimConnector.FILTER_VALUES), http.concurrency());
    }

    private Source source(String object) {
        if (!object.equals(UserSchema.TYPE.name())) {
            throw ConnectorException.invalid("There is no object '%s'. The only one is User.".formatted(object));
        }
        return users;
    }

    @Override
    public Browser browser() {
        return this;
    }

    @Override
    public List<ObjectSummary> objects() {
        return List.of(new ObjectSummary(UserSchema.TYPE.name(), "SCIM", UserSchema.TYPE.label()));
    }

    @Override
    public ObjectType describe(String object) {
        return source(object).type();
    }

    @Override
    public QueryOperation queries() {
        return queries;
    }

    @Override
    public Optional<WriteOperation> writes() {
        return Optional.of(writes);
    }

    @Override
    public List<Setting> options(String object) {
        return AccountTarget.OPTIONS;
    }

    @Override
    public Target target(WriteRequest request, Settings options) {
        return new AccountTarget(
                describe(request.object()),
                request.action(),
                options,
                UserSchema.ACCOUNT_FIELDS,
                () -> new UserStore(service, request.inOrder() ? 1 : http.concurrency()));
    }

    @Override
    public Optional<ConnectionCheck> check() {
        return Optional.of(new ScimCheck(service));
    }

    @Override
    public long requestCount() {
        return http.requestCount();
    }

    @Override
    public void close() {
        http.close();
    }
}
