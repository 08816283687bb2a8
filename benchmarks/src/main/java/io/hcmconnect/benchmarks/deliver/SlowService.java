package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.pages.WorkerPages;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.samples.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Flows to services that take 100 ms a call, beside the same flows with one call after another. The runs mostly wait, so
 * they overlap. A JVM that starts is busy, though, so each starts only once the one before is making its calls.
 */
public final class SlowService {
    private static final Duration LATENCY = Duration.ofMillis(100);
    private static final String ENVELOPE =
            "<s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\"><s:Body>%s</s:Body></s:Envelope>";

    private enum Protocol {
        REST("REST", "target: {rest: service.yaml, method: PUT, path: 'people/{id}'}", ""),
        SOAP(
                "SOAP",
                "target: {soap: service.yaml, namespace: 'urn:example:staff', element: Person}",
                ENVELOPE.formatted("<Accepted xmlns=\"urn:example:staff\"/>")),
        WORKDAY(
                "A Workday operation",
                """
                map:
                  Business_Process_Parameters: {Auto_Complete: true, Run_Now: true}
                  Change_Business_Title_Business_Process_Data:
                    Worker_Reference: {Employee_ID: id}
                    Change_Business_Title_Data: {Event_Effective_Date: 2026-03-01, Proposed_Business_Title: title}
                target: {connection: service.yaml, operation: Change_Business_Title}
                """,
                ENVELOPE.formatted("<Change_Business_Title_Response xmlns=\"urn:com.workday/bsvc\"/>"));

        private final String title;
        private final String flow;
        private final String reply;

        Protocol(String title, String flow, String reply) {
            this.title = title;
            this.flow = flow;
            this.reply = reply;
        }
    }

    private record Delivered(double seconds, List<Receiver.Call> calls) {}

    private SlowService() {}

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-rest", SlowService::measure));
    }

    private static void measure(Bench bench) throws Exception {
        int records = bench.size(400, 60);
        Files.writeString(
                bench.file("staff.csv"),
                IntStream.range(0, records)
                        .mapToObj(id -> id + ",Title " + id + "\n")
                        .collect(Collectors.joining("", "id,title\n", "")));
        Map<Protocol, Future<Delivered>> serial = startEach(bench, "1", Map.of("http.concurrency", "1"));
        Map<Protocol, Future<Delivered>> usual = startEach(bench, "default", Map.of());
        // These are too short to share the machine with a JVM that starts.
        Map<Protocol, Delivered> sixteen = new EnumMap<>(Protocol.class);
        for (Protocol protocol : Protocol.values()) {
            sixteen.put(
                    protocol,
                    start(bench, protocol, "16", Map.of("http.concurrency", "16"))
                            .get());
        }
        for (Protocol protocol : Protocol.values()) {
            Delivered peer = Objects.requireNonNull(serial.get(protocol)).get();
            if (peer.calls().size() != records || Set.copyOf(peer.calls()).size() != records) {
                throw new IllegalStateException(protocol.title + " did not get each record once.");
            }
            LaneTimes.report(
                    bench,
                    protocol.title,
                    records,
                    peer.seconds(),
                    secondsBeside(
                            peer, Objects.requireNonNull(usual.get(protocol)).get()),
                    secondsBeside(peer, Objects.requireNonNull(sixteen.get(protocol))));
        }
    }

    private static double secondsBeside(Delivered serial, Delivered ours) {
        if (!ours.calls().equals(serial.calls())) {
            throw new IllegalStateException("The service got other calls when they came at once.");
        }
        return ours.seconds();
    }

    private static Map<Protocol, Future<Delivered>> startEach(Bench bench, String name, Map<String, String> more)
            throws IOException {
        Map<Protocol, Future<Delivered>> runs = new EnumMap<>(Protocol.class);
        for (Protocol protocol : Protocol.values()) {
            runs.put(protocol, start(bench, protocol, name, more));
        }
        return runs;
    }

    /** Returns when the first call has come, or the run has failed. */
    private static Future<Delivered> start(Bench bench, Protocol protocol, String name, Map<String, String> more)
            throws IOException {
        Receiver service = new Receiver(LATENCY, protocol.reply, Samples.bytes(WorkerPages.WSDL));
        Map<String, String> settings = new HashMap<>(
                protocol == Protocol.WORKDAY
                        ? PageServer.settings(WorkerPages.WORKDAY, service.url())
                        : Map.of("url", service.url()));
        settings.putAll(more);
        String folder = protocol + "-" + name;
        Files.createDirectory(bench.file(folder));
        bench.connection(folder + "/service.yaml", settings);
        Path flow = Files.writeString(
                bench.file(folder + "/flow.yaml"),
                "name: lanes\nsource: {file: ../staff.csv, columns: [id, title], key: id}\n" + protocol.flow);
        FutureTask<Delivered> run = new FutureTask<>(() -> {
            try (service) {
                bench.hcm("run", flow).run();
                return new Delivered(service.seconds(), service.takeCalls());
            } finally {
                service.firstCall().cancel(false);
            }
        });
        new Thread(run, folder).start();
        service.firstCall().exceptionally(none -> 0L).join();
        return run;
    }
}
