package io.hcmconnect.workday.wws;

import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.wire.xml.TranscodedRecord;
import io.hcmconnect.workday.schema.XmlType;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A worker as it was just transcoded, with the few values that are checked against the request. */
record WorkerRecord(TranscodedRecord record) {
    private static final String REFERENCE = "Worker_Reference/";
    private static final String STATUS = "Worker_Data/Employment_Data/Worker_Status_Data/";
    private static final List<String> ID_TYPES = List.of(XmlType.WID, WorkerIds.EMPLOYEE, WorkerIds.CONTINGENT);

    /** What the transcoder must capture. */
    static final List<String> PATHS = Stream.concat(
                    ID_TYPES.stream().map(REFERENCE::concat),
                    Stream.of("Active", "Hire_Date", "Terminated", "Termination_Date")
                            .map(STATUS::concat))
            .toList();

    List<IdLookup.Id> ids() {
        return ID_TYPES.stream()
                .flatMap(type -> record.values(REFERENCE + type).stream().map(value -> new IdLookup.Id(type, value)))
                .toList();
    }

    Rejected named(Rejected rejected) {
        Optional<String> id =
                record.value(REFERENCE + WorkerIds.EMPLOYEE).or(() -> record.value(REFERENCE + WorkerIds.CONTINGENT));
        return new Rejected(rejected.code(), rejected.place(), rejected.key(), rejected.reason(), id);
    }

    /** Rejects a status that is plainly of a later day: it would close a leaver's accounts weeks before the last day. */
    ReadItem asOf(LocalDate day) {
        Optional<String> since =
                is("Active") ? status("Hire_Date") : status("Termination_Date").filter(any -> is("Terminated"));
        // ISO dates sort as text.
        return since.filter(date -> date.compareTo(day.toString()) > 0)
                .<ReadItem>map(date -> new Rejected(
                        Rejected.Code.BAD_VALUE,
                        record.key(),
                        "Workday was asked for the worker as of %s, but sent a status that begins on %s. The tenant may ignore the effective date: run hcm check on the connection."
                                .formatted(day, date)))
                .orElseGet(record::item);
    }

    private boolean is(String flag) {
        return status(flag).filter("true"::equals).isPresent();
    }

    private Optional<String> status(String name) {
        return record.value(STATUS + name);
    }
}
