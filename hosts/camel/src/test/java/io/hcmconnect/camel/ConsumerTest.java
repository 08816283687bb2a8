package io.hcmconnect.camel;

import static org.apache.camel.builder.Builder.body;
import static org.apache.camel.builder.Builder.constant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.support.DefaultPollingConsumerPollStrategy;
import org.apache.camel.support.ScheduledPollConsumer;
import org.apache.camel.support.service.ServiceHelper;
import org.junit.jupiter.api.Test;

class ConsumerTest extends OnTenants {
    private static final String TITLES = "select=employeeId,jobTitle";

    private final List<Message> delivered = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private volatile Processor target = exchange -> {};
    private Consumer<RouteBuilder> errorHandling = routes -> {};
    private Consumer<RouteDefinition> steps = route -> {};

    @Test
    void deliversEverythingOnceAndThenWhatChanges() throws Exception {
        assertThat(poll(TITLES)).hasSize(WORKERS);
        assertThat(poll(TITLES)).isEmpty();

        retitleInWorkday(2, "Cartographer");

        assertThat(poll(TITLES)).singleElement().satisfies(message -> {
            String key = workday.company().history(2).orElseThrow().identity().wid();
            assertThat(message.getHeaders())
                    .containsEntry(HcmHeaders.KEY, key)
                    .containsEntry(HcmHeaders.CHANGE, "upsert")
                    .containsEntry(HcmHeaders.EMPLOYEE_ID, "000003");
            assertThat(message.getBody(String.class))
                    .startsWith("{\"key\":\"" + key)
                    .endsWith("\"record\":{\"employeeId\":\"000003\",\"jobTitle\":\"Cartographer\"}}");
        });
        assertThat(failures).isEmpty();
    }

    @Test
    void theCursorStaysUntilTheExchangesSucceed() throws Exception {
        poll(TITLES);
        Optional<Map<String, String>> before = cursor();
        retitleInWorkday(2, "Cartographer");

        for (Processor failing : List.<Processor>of(
                exchange -> exchange.setException(new IOException("down")),
                exchange -> exchange.setRollbackOnly(true))) {
            target = failing;
            poll(TITLES);
            assertThat(failures).singleElement().asString().contains("gives the undelivered changes again");
            assertThat(cursor()).isEqualTo(before);
        }

        target = exchange -> {};
        assertThat(poll(TITLES))
                .singleElement()
                .extracting(Message::getBody)
                .asString()
                .contains("Cartographer");
        assertThat(cursor()).isNotEqualTo(before);
    }

    @Test
    void aBadRecordIsParkedReportedAndTriedAgain() throws Exception {
        target = exchange -> {
            if ("000003".equals(exchange.getMessage().getHeader(HcmHeaders.EMPLOYEE_ID))) {
                throw new ConnectorException(ConnectorException.Kind.RECORD, "No desk.");
            }
        };
        assertThat(poll(TITLES + "&onRejected=direct:parked"))
                .hasSize(WORKERS)
                .filteredOn(message -> "No desk.".equals(message.getHeader(HcmHeaders.REASON)))
                .hasSize(1);
        assertThat(failures).isEmpty();

        target = exchange -> {};
        assertThat(poll(TITLES))
                .extracting(message -> message.getHeader(HcmHeaders.EMPLOYEE_ID))
                .containsExactly("000003");
    }

    @Test
    void aChangeThatAnErrorHandlerTakesComesAgain() throws Exception {
        poll(TITLES);
        retitleInWorkday(2, "Cartographer");
        target = exchange -> exchange.setException(new IOException("down"));

        errorHandling = routes -> routes.onException(IOException.class).handled(true);
        assertThat(poll(TITLES)).isEmpty();
        errorHandling = routes -> routes.errorHandler(routes.deadLetterChannel("direct:parked"));
        assertThat(poll(TITLES)).hasSize(1);
        assertThat(failures).isEmpty();

        target = exchange -> {};
        assertThat(poll(TITLES))
                .singleElement()
                .extracting(Message::getBody)
                .asString()
                .contains("Cartographer");
        assertThat(poll(TITLES)).isEmpty();
    }

    @Test
    void soDoesOneThatFailedInAPartOfASplitOrMulticast() throws Exception {
        Processor failing = exchange -> exchange.setException(new IOException("down"));
        List<Consumer<RouteDefinition>> forks = List.of(
                route -> route.split(constant("a,b"))
                        .filter(body().isEqualTo("a"))
                        .process(failing),
                route -> route.split(constant("a,b"))
                        .shareUnitOfWork()
                        .filter(body().isEqualTo("a"))
                        .process(failing),
                route -> route.multicast().parallelProcessing().process(failing).process(exchange -> {}),
                route -> route.split(constant("a")).multicast().process(failing).process(exchange -> {}));
        List<Consumer<RouteBuilder>> handlers = List.of(
                routes -> routes.onException(IOException.class).handled(true),
                routes -> routes.errorHandler(routes.deadLetterChannel("direct:parked")));
        poll(TITLES);
        retitleInWorkday(2, "Cartographer");

        for (Consumer<RouteBuilder> handler : handlers) {
            for (Consumer<RouteDefinition> fork : forks) {
                errorHandling = handler;
                steps = fork;
                poll(TITLES);
                assertThat(failures).isEmpty();
                try (StateStore store = StateStore.open(folder.resolve("state.db"))) {
                    assertThat(store.parkedCount("changes"))
                            .as("fork %d", forks.indexOf(fork))
                            .isOne();
                }
            }
        }

        steps = route -> route.split(constant("a,b"))
                .doTry()
                .process(failing)
                .doCatch(IOException.class)
                .stop();
        assertThat(poll(TITLES)).hasSize(1);
        assertThat(poll(TITLES)).isEmpty();
    }

    @Test
    void aRouteThatRecoversFromAFailureHasDeliveredTheChange() throws Exception {
        AtomicInteger attempts = new AtomicInteger();
        target = exchange -> {
            int attempt = attempts.incrementAndGet();
            if (attempt == 1) {
                throw new IOException("redelivered");
            } else if (attempt == 3) {
                throw new IllegalStateException("continued");
            }
        };
        errorHandling = routes -> {
            routes.onException(IOException.class).maximumRedeliveries(1).redeliveryDelay(0);
            routes.onException(IllegalStateException.class).continued(true);
        };

        assertThat(poll(TITLES)).hasSize(WORKERS);
        assertThat(poll(TITLES)).isEmpty();
    }

    @Test
    void changesCannotBePulledIntoAQueue() {
        camel.start();
        String feed = "hcm:changes:Get_Workers?state=" + folder.resolve("state.db") + "&" + wd;

        assertThatThrownBy(() -> camel.createConsumerTemplate().receiveNoWait(feed))
                .hasStackTraceContaining("while the cursor moves on");
    }

    @Test
    void aRouteThatIsStoppedInMidRunLosesNothing() throws Exception {
        target = exchange -> {
            if (delivered.size() == 4) {
                ServiceHelper.suspendService(camel.getRoute("feed").getConsumer());
            }
        };
        assertThat(poll(TITLES)).hasSize(5);

        target = exchange -> {};
        assertThat(poll(TITLES)).hasSize(WORKERS - 5);
    }

    @Test
    void aChangedQueryWaitsForLeave() throws Exception {
        poll(TITLES);

        assertThat(poll("select=hireDate")).isEmpty();
        assertThat(failures).singleElement().asString().contains("(select)", "newBaseline=true");
        assertThat(poll("select=hireDate&newBaseline=true")).hasSize(WORKERS);
    }

    /** Starts the route, polls once and removes it, as a restart would. */
    private List<Message> poll(String options) throws Exception {
        delivered.clear();
        failures.clear();
        Processor keep = exchange -> delivered.add(exchange.getMessage().copy());
        camel.start();
        RouteBuilder.addRoutes(camel, routes -> {
            errorHandling.accept(routes);
            routes.from("direct:parked").routeId("parked").process(keep);
            steps.accept(routes.from("hcm:changes:Get_Workers?startScheduler=false&state=" + folder.resolve("state.db")
                            + "&" + wd + "&" + options)
                    .routeId("feed")
                    .process(exchange -> target.process(exchange))
                    .process(keep));
        });
        ScheduledPollConsumer consumer =
                (ScheduledPollConsumer) camel.getRoute("feed").getConsumer();
        consumer.setPollStrategy(new DefaultPollingConsumerPollStrategy() {
            @Override
            public boolean rollback(org.apache.camel.Consumer polled, Endpoint endpoint, int retries, Exception e) {
                failures.add(e);
                return false;
            }
        });
        assertThat(consumer.getDelay()).isEqualTo(Duration.ofMinutes(5).toMillis());
        consumer.run();
        for (String route : List.of("feed", "parked")) {
            camel.getRouteController().stopRoute(route);
            camel.removeRoute(route);
        }
        return List.copyOf(delivered);
    }

    private Optional<Map<String, String>> cursor() {
        try (StateStore store = StateStore.open(folder.resolve("state.db"))) {
            return store.position("changes").cursor();
        }
    }
}
