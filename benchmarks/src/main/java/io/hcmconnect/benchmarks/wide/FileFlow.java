package io.hcmconnect.benchmarks.wide;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.GnuPg;
import io.hcmconnect.servers.OpenLdapServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Flows that read a file of cost centres, one for each worker, so that no tenant's time hides the feature's own. */
enum FileFlow implements Job {
    CSV(Site.INPUT, "", "target: {file: " + Site.OUTPUT + ", format: csv, header: false}"),
    FIXED_WIDTH(Site.INPUT, "", """
            target:
              file: %s
              format: fixed
              encoding: windows-1252
              widths: {externalCode: 10, startDate: 10, name: 30, status: 1}
            """.formatted(Site.OUTPUT)),
    TO_WORKBOOK(Site.INPUT, "", "target: {file: in/rows.xlsx, overwrite: true}"),
    FROM_WORKBOOK("in/rows.xlsx", "", CSV.steps),
    ENCRYPT(Site.INPUT, "", """
            target: {file: in/rows.csv.pgp, format: csv, overwrite: true, pgp: {encryptTo: %s, signWith: %s}}
            """.formatted(GnuPg.PUBLIC_KEY, GnuPg.PRIVATE_KEY)),
    DECRYPT(
            "in/rows.csv.pgp",
            ", pgp: {decryptWith: %s, verifyWith: %s}".formatted(GnuPg.PRIVATE_KEY, GnuPg.PUBLIC_KEY),
            CSV.steps),
    LOOKUP(Site.INPUT, "", """
            lookups: {centres: {file: %s, key: externalCode, columns: [externalCode, name]}}
            map: {code: externalCode, name: "lookup('centres', externalCode).name"}
            """.formatted(Site.INPUT) + CSV.steps),
    SQLITE(Site.INPUT, "", """
            target: {connection: %s, object: centre, action: upsert, options: {create: true, key: externalCode}}
            """.formatted(Site.CONNECTION)),
    ACCOUNTS(Site.INPUT, "", """
            map: {employeeNumber: externalCode, uid: "'u' + externalCode", cn: name, sn: name, active: true}
            target: {connection: %s, object: inetOrgPerson, action: upsert}
            """.formatted(Site.CONNECTION)),
    BEFORE_BRAKE(Site.INPUT, "", """
            skipUnchanged: true
            onDelete: {map: {externalCode: change.key}}
            target: {file: %s, format: jsonl}
            """.formatted(Site.OUTPUT)),
    /** Its first row empties a field, so that all the others wait for the brake, which then lets them go. */
    BRAKE(Site.INPUT, "", BEFORE_BRAKE.steps);

    /** A directory takes many times as long for a row as a file does. */
    static final int WORKERS_PER_ACCOUNT = 10;

    private final String file;
    private final String reading;
    private final String steps;

    /** @param reading further keys of the source */
    FileFlow(String file, String reading, String steps) {
        this.file = file;
        this.reading = reading;
        this.steps = steps;
    }

    @Override
    public Service service() {
        return Service.NONE;
    }

    @Override
    public Set<Way> ways() {
        return Way.WITH_FLOWS;
    }

    @Override
    public void runOn(Host host) throws Exception {
        host.runFlow();
    }

    @Override
    public long count(Site site, long rowsSent) throws IOException {
        return steps.contains(Site.OUTPUT)
                ? site.outputLines()
                : site.lastRun().counts().delivered();
    }

    @Override
    public String flow() {
        return "source: {file: %s, columns: {externalCode: text, startDate: date, name: text, status: text}, key: externalCode%s}\n%s"
                .formatted(file, reading, steps);
    }

    @Override
    public String input(int workers) {
        return switch (this) {
            case ACCOUNTS -> Job.costCentres("", workers / WORKERS_PER_ACCOUNT);
            case BRAKE ->
                Job.costCentres("", workers - workers / 20)
                        .replaceFirst(",A\n", ",<null>\n")
                        .replace(",A\n", ",I\n");
            default -> Job.costCentres("", workers);
        };
    }

    @Override
    public Optional<Job> groundwork() {
        return this == BRAKE ? Optional.of(BEFORE_BRAKE) : Optional.empty();
    }

    @Override
    public Optional<Job> supplier() {
        return Optional.ofNullable(
                Map.of(FROM_WORKBOOK, TO_WORKBOOK, DECRYPT, ENCRYPT).get(this));
    }

    @Override
    public AutoCloseable surround(Bench bench) throws IOException, InterruptedException {
        if (this == ACCOUNTS) {
            OpenLdapServer directory = OpenLdapServer.start();
            bench.connection(Site.CONNECTION, directory.settings());
            return directory;
        } else if (this == SQLITE) {
            Files.deleteIfExists(bench.file("centres.db"));
            bench.connection(Site.CONNECTION, Map.of("connector", "sql", "url", "jdbc:sqlite:centres.db"));
        } else if (this == ENCRYPT && Files.notExists(bench.file(GnuPg.PUBLIC_KEY))) {
            GnuPg.withNewKey(bench).close();
        }
        return () -> {};
    }
}
