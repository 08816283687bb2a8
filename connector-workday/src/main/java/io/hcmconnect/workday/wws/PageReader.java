package io.hcmconnect.workday.wws;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.spill.Spool;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.wire.xml.TranscodedRecord;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlReader;
import io.hcmconnect.workday.paging.ConcurrentPageReader;
import io.hcmconnect.workday.paging.PageFetcher;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads one reply of a Get operation into a spool, and holds it against its own counters. */
final class PageReader {
    private final GetSource source;
    private final Transcoder transcoder;
    private final PageFetcher.Slice slice;
    private final boolean byReference;
    private final boolean namesRejected;
    private final Spool<ReadItem> page;
    private final Map<String, Long> counters = new HashMap<>();
    private final List<IdLookup.Id> unknown = new ArrayList<>();
    private final List<IdLookup.Id> found = new ArrayList<>();
    private final Optional<LocalDate> day;
    private long records;

    /** @param day the effective date of the request, if it has one */
    PageReader(
            GetSource source,
            Transcoder transcoder,
            PageFetcher.Slice slice,
            boolean byReference,
            boolean namesRejected,
            Optional<LocalDate> day,
            Spool<ReadItem> page) {
        this.day = day;
        this.source = source;
        this.transcoder = transcoder;
        this.slice = slice;
        this.byReference = byReference;
        this.namesRejected = namesRejected;
        this.page = page;
    }

    IdLookup.Answer read(XmlReader body) {
        page.clear();
        XmlReader xml = source.call().checked(body);
        GetReply shape = source.reply();
        if (shape.counters().isEmpty()) {
            ReadItem whole = transcoder.read(xml).item();
            page.add(
                    whole instanceof Document document
                            ? document.withJson(JsonTrees.write(source.call().withoutProtocol(document.json())))
                            : whole);
            xml.finish();
            return new IdLookup.Answer(1, List.of(), List.of());
        }
        while (xml.nextChild()) {
            if (xml.name().equals(shape.counters().get())) {
                readCounters(xml);
            } else if (xml.name().equals(GetReply.INVALID_REFERENCES)) {
                readUnknown(xml);
            } else if (!xml.name().equals(shape.data())) {
                xml.skip();
            } else if (shape.wrapped()) {
                while (xml.nextChild()) {
                    readRecord(xml);
                }
            } else {
                readRecord(xml);
            }
        }
        xml.finish();
        return new IdLookup.Answer(total(), unknown, found);
    }

    private void readRecord(XmlReader xml) {
        TranscodedRecord record = transcoder.read(xml);
        if (source.isWorkers()) {
            WorkerRecord worker = new WorkerRecord(record);
            ReadItem item = day.map(worker::asOf).orElseGet(record::item);
            page.add(namesRejected && item instanceof Rejected rejected ? worker.named(rejected) : item);
            if (byReference) {
                found.addAll(worker.ids());
            }
        } else {
            page.add(record.item());
        }
        records++;
    }

    private void readCounters(XmlReader xml) {
        while (xml.nextChild()) {
            String name = xml.name();
            String text = xml.text().strip();
            if (text.matches("\\d{1,18}")) {
                counters.put(name, Long.parseLong(text));
            }
        }
    }

    private void readUnknown(XmlReader xml) {
        while (xml.nextChild()) {
            Map<String, String> parts = new HashMap<>();
            while (xml.nextChild()) {
                parts.put(xml.name(), xml.text());
            }
            unknown.add(new IdLookup.Id(
                    parts.getOrDefault("Invalid_Reference_ID_Type", "ID"),
                    parts.getOrDefault("Invalid_Reference_ID", "")));
        }
    }

    private long total() {
        Long total = counters.get(GetReply.TOTAL);
        if (total == null) {
            // A lookup may come uncounted. Only a page that is not full shows that nothing follows.
            if (byReference && slice.offset() == 0 && records < slice.size()) {
                return records;
            }
            throw incomplete("it does not say how many records there are");
        }
        long counted = counters.getOrDefault("Page_Results", records);
        if (counted != records) {
            throw incomplete(
                    "it counted %d records on page %d, but sent %d".formatted(counted, slice.number(), records));
        }
        long number = counters.getOrDefault("Page", slice.number());
        if (records > 0 && number != slice.number()) {
            throw incomplete("it sent page %d in place of page %d".formatted(number, slice.number()));
        }
        return total;
    }

    private ConnectorException incomplete(String reason) {
        return ConcurrentPageReader.incomplete(source.call().name(), reason);
    }
}
