package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.engine.changes.ChangeJson;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultPollingConsumerPollStrategy;
import org.apache.camel.support.ScheduledPollEndpoint;

/** The routes of the Camel page, with one exchange for each record. Starting the route is part of the time. */
final class CamelHost implements Host {
    private static final String START = "direct:start";

    private final CamelContext camel = new DefaultCamelContext();
    private final Site site;

    CamelHost(Site site) {
        this.site = site;
        camel.start();
    }

    @Override
    public void read(Job.Read job) throws Exception {
        try (LineFile output = new LineFile(site.output())) {
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from(START)
                            .to(uri("query", job.object(), job.clauses()))
                            .split(routes.body())
                            .streaming()
                            .process(into(output)));
            send(START, "");
        }
    }

    @Override
    public void watch(Job.Watch job) throws Exception {
        Map<String, String> options = new HashMap<>(Map.of(
                "select",
                job.select(),
                "state",
                site.state().toString(),
                "name",
                Site.NAME,
                "initialDelay",
                "0",
                "reconcileEvery",
                job.reconciles() ? "1ms" : "never"));
        job.since().ifPresent(moment -> options.put("since", moment.toString()));
        ScheduledPollEndpoint feed =
                camel.getEndpoint(uri("changes", job.object(), options), ScheduledPollEndpoint.class);
        FirstPoll poll = new FirstPoll();
        feed.setPollStrategy(poll);
        try (LineFile output = new LineFile(site.output())) {
            RouteBuilder.addRoutes(camel, routes -> routes.from(feed).process(into(output)));
            poll.ended.get();
        }
    }

    @Override
    public void write(Job.Write job) throws IOException {
        send(
                uri("write", Job.Write.OBJECT, Map.of("action", ChangeJson.label(job.action()))),
                site.input().toFile());
    }

    private String uri(String verb, String object, Map<String, String> options) {
        StringBuilder uri = new StringBuilder("hcm:%s:%s?connection=%s".formatted(verb, object, site.connection()));
        options.forEach(
                (name, value) -> uri.append('&').append(name).append('=').append(value));
        return uri.toString();
    }

    private void send(String uri, Object body) throws IOException {
        try (ProducerTemplate template = camel.createProducerTemplate()) {
            template.sendBody(uri, body);
        }
    }

    private static Processor into(LineFile output) {
        return exchange ->
                output.add(exchange.getMessage().getMandatoryBody(String.class).getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void close() {
        camel.stop();
    }

    private static final class FirstPoll extends DefaultPollingConsumerPollStrategy {
        final CompletableFuture<Integer> ended = new CompletableFuture<>();

        @Override
        public void commit(Consumer consumer, Endpoint endpoint, int messages) {
            ended.complete(messages);
        }

        @Override
        public boolean rollback(Consumer consumer, Endpoint endpoint, int attempts, Exception failure) {
            ended.completeExceptionally(failure);
            return false;
        }
    }
}
