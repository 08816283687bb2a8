package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Stream;

/** {@code hcm}, through its launcher. */
record CommandHost(Bench bench, Site site) implements Host {
    @Override
    public void read(Job.Read job) throws IOException, InterruptedException {
        Command query = bench.hcm("query", site.connection(), job.object(), "--format", job.format());
        for (Map.Entry<String, String> clause : job.clauses().entrySet()) {
            query = query.with("--" + clause.getKey(), clause.getValue());
        }
        query.with("--output", site.output()).run();
    }

    @Override
    public void watch(Job.Watch job) throws IOException, InterruptedException {
        bench.hcm("changes", site.connection(), job.object(), "--select", job.select())
                .with("--state", site.state(), "--name", Site.NAME, "--output", site.output())
                .with(job.since().stream().map(moment -> "--since=" + moment).toArray())
                .with(Stream.of("--reconcile").filter(any -> job.reconciles()).toArray())
                .run();
    }

    @Override
    public void write(Job.Write job) throws IOException, InterruptedException {
        bench.hcm("write", site.connection(), Job.Write.OBJECT, "--action", job.action(), "--input", site.input())
                .run();
    }

    @Override
    public void runFlow() throws IOException, InterruptedException {
        bench.hcm("run", site.flow(), "--state", site.state()).run();
    }

    @Override
    public void describe(String object) throws IOException, InterruptedException {
        bench.hcm("describe", site.connection(), object, "--format", "json").run(site.output());
    }
}
