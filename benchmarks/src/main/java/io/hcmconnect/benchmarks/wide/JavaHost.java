package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.demo.DemoEndpoints;
import io.hcmconnect.engine.changes.ChangeJson;
import io.hcmconnect.engine.client.HcmClient;
import io.hcmconnect.engine.client.QueryBuilder;
import io.hcmconnect.engine.settings.Environment;
import io.hcmconnect.engine.table.Layout;
import io.hcmconnect.flows.Flow;
import io.hcmconnect.flows.RunRequest;
import io.hcmconnect.flows.endpoint.FolderResolver;
import io.hcmconnect.runtime.ConnectorHost;
import io.hcmconnect.runtime.Connectors;
import io.hcmconnect.spi.changes.Feed;
import io.hcmconnect.spi.changes.Start;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.successfactors.SuccessFactorsClient;
import io.hcmconnect.sync.Fingerprint;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.Target;
import io.hcmconnect.sync.state.StateStore;
import io.hcmconnect.sync.state.Trigger;
import io.hcmconnect.workday.WorkdayClient;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The plain clients, with {@code hcm-sync} for a ledger and {@code hcm-flows} for flows. */
record JavaHost(Site site) implements Host {
    @Override
    public void read(Job.Read job) {
        try (HcmClient client = open(job.service())) {
            QueryBuilder query = client.query(job.object());
            for (Map.Entry<String, String> clause : job.clauses().entrySet()) {
                String text = clause.getValue();
                query = switch (clause.getKey()) {
                    case "select" -> query.select(text);
                    case "join" -> query.join(text);
                    case "picklists" -> query.pickLists(PickListForm.valueOf(text.toUpperCase(Locale.ROOT)));
                    default -> throw new IllegalArgumentException(clause.getKey());
                };
            }
            query.export(site.output(), Layout.of(job.format()));
        }
    }

    @Override
    public void watch(Job.Watch job) throws IOException {
        try (HcmClient client = open(job.service());
                StateStore store = StateStore.open(site.state());
                LineFile output = new LineFile(site.output())) {
            Feed feed = client.query(job.object()).select(job.select()).feed();
            Sync sync = Sync.of(store, Site.NAME, feed, Fingerprint.EMPTY)
                    .startingAt(job.since().<Start>map(Start.Since::new).orElseGet(Start.Baseline::new));
            Target target = Target.each(
                    outgoing -> output.add(ChangeJson.write(outgoing.change()).bytes()));
            if (job.reconciles()) {
                sync.reconcile(target, Trigger.command());
            } else {
                sync.run(target, Trigger.command());
            }
        }
    }

    @Override
    public void write(Job.Write job) {
        try (HcmClient client = open(job.service())) {
            client.write(Job.Write.OBJECT, job.action()).send(site.input());
        }
    }

    @Override
    public void runFlow() {
        Clock clock = Clock.systemUTC();
        Connectors connectors = Connectors.onClassPath(JavaHost.class.getClassLoader());
        try (ConnectorHost host = new ConnectorHost(connectors, List.of(), Environment.SYSTEM, clock);
                DemoEndpoints demo = new DemoEndpoints(arrival -> {});
                StateStore store = StateStore.open(site.state())) {
            Flow.read(site.flow(), new FolderResolver(site.folder(), host, demo, Environment.SYSTEM), clock)
                    .run(store, RunRequest.of(RunRequest.Mode.RUN, Trigger.command()), new RunListener() {});
        }
    }

    @Override
    public void describe(String object) throws IOException {
        try (HcmClient client = open(Service.HUGE_SCHEMA)) {
            Files.write(
                    site.output(),
                    client.describe(object).record().fields().stream()
                            .map(Field::name)
                            .toList());
        }
    }

    private HcmClient open(Service service) {
        return service == Service.WORKDAY
                ? WorkdayClient.open(site.connection())
                : SuccessFactorsClient.open(site.connection());
    }
}
