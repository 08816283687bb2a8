package io.hcmconnect.kafka;

import io.hcmconnect.delivery.MappingResult;
import io.hcmconnect.delivery.MappingStep;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.result.Change;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Passes each change on as it is, unless the topics have no use for it yet.
 *
 * @param plain the step for records as the query gives them
 * @param logged whether there is a change log
 */
record TopicStep(MappingStep plain, boolean logged) implements MappingStep {
    @Override
    public MappingResult apply(Change change) {
        if (change.kind() == Change.Kind.ANNOUNCEMENT && !logged) {
            return new MappingResult.Filtered("Announcements go only to a change log.");
        } else if (change.kind() == Change.Kind.DELTA && wholeRecord(change).isEmpty()) {
            return new MappingResult.Waiting("It was edited while it was being read. The next run reads it whole.");
        }
        MappingResult mappingResult = plain.apply(change);
        // The log is part of the address, so that one which is switched on later is sent every record.
        return logged && mappingResult instanceof MappingResult.Deliver deliver
                ? new MappingResult.Deliver(deliver.message().to("with the change log", Map.of()))
                : mappingResult;
    }

    @Override
    public Optional<Json> wholeRecord(Change delta) {
        return WholeRecordFeed.Pair.of(delta.record().orElseThrow()).whole();
    }

    @Override
    public boolean gives(List<String> path) {
        return plain.gives(path);
    }
}
