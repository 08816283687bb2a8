package io.hcmconnect.acceptance.faults;

import io.hcmconnect.spi.Connection;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.result.Checkpoint;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.spi.result.Results;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an operation told its caller. */
final class Transcript {
    /** Records, changes, checkpoints and the like, in order. */
    final List<String> data = new ArrayList<>();

    /** What it named as not delivered, not written or not working. */
    final List<String> complaints = new ArrayList<>();

    final List<String> notices = new ArrayList<>();
    private @Nullable ConnectorException failure;

    static Transcript of(Stage stage, Map<String, String> settings, Operation.Task task) {
        Transcript transcript = new Transcript();
        try (Connection connection = stage.connect(settings)) {
            task.run(connection, transcript);
        } catch (ConnectorException e) {
            transcript.failure = e;
        }
        return transcript;
    }

    void add(Object item) {
        if (item instanceof Rejected) {
            complaints.add(item.toString());
        } else if (item instanceof Notice) {
            notices.add(item.toString());
        } else if (item instanceof Checkpoint checkpoint) {
            data.add("Checkpoint " + new TreeMap<>(checkpoint.cursor()) + " " + checkpoint.through());
        } else {
            data.add(item.toString());
        }
    }

    void addAll(Results<?> results) {
        try (results) {
            results.forEachRemaining(this::add);
        }
    }

    Optional<ConnectorException> failure() {
        return Optional.ofNullable(failure);
    }

    /** Whether the caller was told of any trouble that a run without faults does not have. */
    boolean admitsTrouble(Transcript faultless) {
        return failure != null || !faultless.complaints.containsAll(complaints);
    }

    @Override
    public String toString() {
        return data.size() + " items, " + complaints.size() + " complaints"
                + complaints.stream()
                        .findFirst()
                        .map(first -> " such as '" + first + "'")
                        .orElse("")
                + failure()
                        .map(e -> ", then " + e.kind() + ": " + e.getMessage())
                        .orElse("");
    }
}
