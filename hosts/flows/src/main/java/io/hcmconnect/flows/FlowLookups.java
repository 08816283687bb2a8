package io.hcmconnect.flows;

import io.hcmconnect.flows.calc.Calculator;
import io.hcmconnect.flows.calc.Parameters;
import io.hcmconnect.flows.definition.FlowErrors;
import io.hcmconnect.flows.definition.FlowFile;
import io.hcmconnect.flows.endpoint.RunResources;
import io.hcmconnect.flows.source.LookupFile;
import io.hcmconnect.sync.Fingerprint;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The lookup tables of one run, by name. */
record FlowLookups(SortedMap<String, LookupFile> tables) {
    /** Reads no file yet. A table with a mistake, which is noted, is left out. */
    static FlowLookups open(FlowFile file, Parameters parameters, RunResources runResources, FlowErrors errors) {
        Calculator calculator = new Calculator(file.zone(), Optional.empty());
        SortedMap<String, LookupFile> tables = new TreeMap<>();
        file.lookups().forEach((name, spec) -> {
            if (spec.pickup().inbox().isPresent()) {
                errors.add(
                        spec.path(),
                        "a lookup table is one file that stays, so it takes no wildcard and no 'archive'.");
                return;
            }
            FileSources.open(spec, true, runResources, parameters, calculator, errors)
                    .ifPresent(feed -> tables.put(
                            name, new LookupFile(name, feed, spec.key().size())));
        });
        return new FlowLookups(tables);
    }

    /** Adds what the tables hold. A flow without any keeps its fingerprint. */
    Fingerprint addTo(Fingerprint mapping) {
        return tables.isEmpty()
                ? mapping
                : mapping.with(
                        "lookups",
                        tables.values().stream().map(LookupFile::hash).collect(Collectors.joining()));
    }
}
