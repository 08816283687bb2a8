package io.hcmconnect.benchmarks.deliver;

import io.hcmconnect.benchmarks.rig.Bench;
import io.hcmconnect.benchmarks.rig.Command;
import io.hcmconnect.benchmarks.rig.GnuPg;
import io.hcmconnect.benchmarks.rig.Rounds;
import io.hcmconnect.benchmarks.rig.Suite;
import io.hcmconnect.benchmarks.rig.Table;
import io.hcmconnect.benchmarks.rig.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A flow that signs and encrypts its fixed-width file, beside the same flow with a plain file, and then {@code gpg}. */
public final class EncryptedFile {
    private static final String FLOW = """
            name: payroll
            source:
              file: staff.csv
              columns: {id: text, name: text, street: text, account: text, born: date, pay: decimal}
              key: id
            target:
              format: fixed
              widths: {id: 10, name: 40, street: 60, account: 34, born: 10, pay: {width: 11, pad: "0", impliedDecimals: 2}}
            """;

    private EncryptedFile() {}

    public static List<Suite> suites() {
        return List.of(new Suite("deliver-pgp", EncryptedFile::measure));
    }

    private static void measure(Bench bench) throws Exception {
        int records = bench.records(100_000, 2500);
        Files.writeString(bench.file("staff.csv"), staff(records));
        Path plain = bench.file("plain.txt");
        Path ours = bench.file("ours.txt.pgp");
        Path theirs = bench.file("theirs.txt.pgp");
        Command writing = bench.hcm("run", Files.writeString(bench.file("plain.yaml"), FLOW + "  file: plain.txt"));
        Command encrypting = bench.hcm(
                "run",
                Files.writeString(
                        bench.file("encrypted.yaml"), FLOW + """
                  file: ours.txt.pgp
                  pgp: {encryptTo: %s, signWith: %s}
                """.formatted(GnuPg.PUBLIC_KEY, GnuPg.PRIVATE_KEY)));
        try (GnuPg gpg = GnuPg.withNewKey(bench)) {
            Command sealing = gpg.command("--sign", "--encrypt", "--recipient", GnuPg.USER, "--output", theirs, plain);
            Map<String, Double> seconds = new Rounds()
                    .add(
                            "`hcm run`, then `gpg`",
                            () -> bench.secondsAfresh(writing, plain, bench.state())
                                    + bench.secondsAfresh(sealing, theirs))
                    .add("**`hcm run`**", () -> bench.secondsAfresh(encrypting, ours, bench.state()))
                    .medians(bench.rounds());
            // It also fails on a bad signature.
            gpg.command("--decrypt", ours).run(bench.file("decrypted.txt"));
            if (Files.mismatch(plain, bench.file("decrypted.txt")) >= 0
                    || Files.readAllLines(plain).size() != records) {
                throw new IllegalStateException(
                        "The encrypted file does not hold the plain file's " + records + " rows.");
            }
            FlowTimes.report(
                    bench,
                    Table.number(records) + " rows of CSV to fixed width, signed and encrypted",
                    seconds,
                    Target.atMost(1));
        }
    }

    /** Random values, since a file of repeated ones would take no time to compress. */
    private static String staff(int records) {
        Random random = new Random(1);
        Supplier<String> word = () -> Long.toString(random.nextLong(1L << 36), Character.MAX_RADIX);
        return IntStream.range(0, records)
                .mapToObj(id -> String.format(
                        Locale.ROOT,
                        "%08d,\"M%s, A%s\",%d L%s Road,DE%020d,%s,%d.%02d\n",
                        id,
                        word.get(),
                        word.get(),
                        random.nextInt(1, 300),
                        word.get(),
                        random.nextLong(Long.MAX_VALUE),
                        LocalDate.ofEpochDay(random.nextInt(12_000)),
                        random.nextInt(2000, 9000),
                        random.nextInt(100)))
                .collect(Collectors.joining("", "id,name,street,account,born,pay\n", ""));
    }
}
