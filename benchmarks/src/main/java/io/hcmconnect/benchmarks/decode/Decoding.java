package io.hcmconnect.benchmarks.decode;

import io.hcmconnect.benchmarks.pages.ODataPages;
import io.hcmconnect.benchmarks.pages.Page;
import io.hcmconnect.benchmarks.pages.PageServer;
import io.hcmconnect.benchmarks.pages.Service;
import io.hcmconnect.benchmarks.pages.SfapiPages;
import io.hcmconnect.benchmarks.pages.WorkerPages;
import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Orders;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.SameValues;
import io.hcmconnect.benchmarks.rig.Server;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Decodes one kind of page with each contender in turn.
 *
 * @param targets the peers, and how many times as fast as each we mean to be
 */
public record Decoding(
        String title, String object, Contender ours, Map<Contender, Double> targets, Contender tokenizer) {
    public static List<Suite> suites() {
        return List.of(
                new Suite("decode-workday", bench -> workday(bench, "Workday", Contender.OURS, Contender.JAXB, 3.2)),
                new Suite(
                        "decode-fields",
                        bench -> workday(
                                bench, "Six fields of Workday", Contender.OURS_SELECTING, Contender.JAXB_FIELDS, 4)),
                new Suite("decode-compound", bench -> sfapi(bench, "CompoundEmployee", SfapiPages::ofEmployees)),
                new Suite("decode-sfapi", bench -> sfapi(bench, "sfapi:User", SfapiPages::ofUsers)),
                new Suite("decode-odata", Decoding::odata));
    }

    private static void workday(Bench bench, String title, Contender ours, Contender peer, double target)
            throws Exception {
        int workers = bench.size(WorkerPages.LARGEST_PAGE, 200);
        WorkerPages pages = new WorkerPages(workers);
        new Decoding(title, "Get_Workers", ours, Map.of(peer, target), Contender.XML_TOKENS)
                .run(bench, pages, pages.page(1, workers), workers);
    }

    private static void sfapi(Bench bench, String object, IntFunction<SfapiPages> service) throws Exception {
        int rows = bench.size(800, 200);
        SfapiPages pages = service.apply(rows);
        new Decoding("SFAPI", object, Contender.OURS, Map.of(Contender.SAAJ, 9.0), Contender.XML_TOKENS)
                .run(bench, pages, pages.page(), rows);
    }

    private static void odata(Bench bench) throws Exception {
        int rows = bench.size(1000, 200);
        Page page = ODataPages.users(rows);
        new Decoding(
                        "OData",
                        "User",
                        Contender.OURS,
                        Map.of(Contender.OLINGO, 4.0, Contender.TREE, 2.0),
                        Contender.JSON_TOKENS)
                .run(bench, ODataPages.ofUsers(page), page, rows);
    }

    private void run(Bench bench, Service service, Page page, int records) throws Exception {
        Set<Contender> contenders = EnumSet.of(ours, tokenizer);
        contenders.addAll(targets.keySet());
        List<Server> jvms = new ArrayList<>();
        try (PageServer server = PageServer.start(service)) {
            Files.write(bench.file(Contender.PAGE), page.bytes());
            bench.connection(Contender.CONNECTION, server.settings());
            Rounds rounds = new Rounds();
            for (Contender contender : contenders) {
                Server jvm = Server.start(
                        bench.java(Contender.class).withDefaultInlining().with(contender, object));
                jvms.add(jvm);
                Orders.give(jvm, bench.size(4000, 1500));
                rounds.add(contender.name(), () -> Orders.give(jvm, bench.size(300, 100)));
            }
            for (Contender peer : targets.keySet()) {
                SameValues.check(bench.file(ours.output()), bench.file(peer.output()), records);
            }
            Map<Contender, Double> seconds = new EnumMap<>(Contender.class);
            rounds.medians(bench.size(7, 3)).forEach((name, median) -> seconds.put(Contender.valueOf(name), median));
            report(bench, seconds, records, page.bytes().length / 1e6);
        } finally {
            jvms.forEach(Server::close);
        }
    }

    private void report(Bench bench, Map<Contender, Double> seconds, int records, double megabytes) {
        Table table = bench.table("Decoding", "Page", "Decoder", "MB/s", "Ours is faster by", "Target");
        String page = String.format(Locale.ROOT, "%s `%s`, %,d records, %.1f MB", title, object, records, megabytes);
        double ourTime = Objects.requireNonNull(seconds.get(ours));
        seconds.forEach((contender, own) -> {
            Double target = targets.get(contender);
            table.row(
                    contender == ours ? page : "",
                    contender.label,
                    Table.number(megabytes / own),
                    contender == ours ? "" : Table.times(own / ourTime),
                    target == null ? "" : Target.atLeast(target).verdict(own / ourTime));
        });
    }
}
