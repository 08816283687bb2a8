package io.hcmconnect.benchmarks.decode;

import io.hcmconnect.benchmarks.pages.ODataPages;
import io.hcmconnect.benchmarks.peers.Decoder;
import io.hcmconnect.benchmarks.peers.JaxbDecoder;
import io.hcmconnect.benchmarks.peers.JaxbFields;
import io.hcmconnect.benchmarks.peers.OlingoDecoder;
import io.hcmconnect.benchmarks.peers.SaajDecoder;
import io.hcmconnect.benchmarks.peers.TreeDecoder;
import io.hcmconnect.benchmarks.rig.Orders;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;

/** A decoder, and the main class of the JVM that it has to itself. */
enum Contender {
    OURS("**Ours**"),
    OURS_SELECTING("**Ours**"),
    JAXB("JAXB classes, then Jackson"),
    JAXB_FIELDS("JAXB classes, then those fields"),
    SAAJ("SAAJ"),
    OLINGO("Olingo 2"),
    TREE("Jackson tree"),
    XML_TOKENS("Aalto, tokenizing only"),
    JSON_TOKENS("Jackson, tokenizing only");

    static final String PAGE = "page";
    static final String CONNECTION = "connection.yaml";

    final String label;

    Contender(String label) {
        this.label = label;
    }

    /** The file that it decodes the page into, once. */
    String output() {
        return name() + ".jsonl";
    }

    /**
     * Takes a contender and an object. For each line of input, it decodes for at least so many
     * milliseconds of its thread's CPU time, and prints the seconds that a page took.
     */
    public static void main(String[] arguments) throws Exception {
        Contender contender = valueOf(arguments[0]);
        Decoder decoder = contender.decoder(arguments[1]);
        byte[] page = Files.readAllBytes(Path.of(PAGE));
        try (OutputStream lines = new BufferedOutputStream(Files.newOutputStream(Path.of(contender.output())))) {
            decoder.decode(new ByteArrayInputStream(page), lines);
        }
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Orders.serve(millis -> {
            long start = threads.getCurrentThreadCpuTime();
            long nanos = 0;
            int pages = 0;
            while (nanos < Long.parseLong(millis) * 1_000_000) {
                decoder.decode(new ByteArrayInputStream(page), OutputStream.nullOutputStream());
                pages++;
                nanos = threads.getCurrentThreadCpuTime() - start;
            }
            return nanos / 1e9 / pages;
        });
    }

    private Decoder decoder(String object) throws Exception {
        return switch (this) {
            case OURS -> ConnectorDecoders.of(Path.of(CONNECTION), object);
            case OURS_SELECTING -> ConnectorDecoders.selecting(Path.of(CONNECTION), object, JaxbFields.SELECT);
            case JAXB_FIELDS -> new JaxbFields();
            case JAXB -> new JaxbDecoder();
            case SAAJ -> new SaajDecoder();
            case OLINGO -> new OlingoDecoder(ODataPages.userMetadata(), object);
            case TREE -> new TreeDecoder();
            case XML_TOKENS -> Tokenizers.xml();
            case JSON_TOKENS -> Tokenizers.json();
        };
    }
}
