package io.hcmconnect.flows;

import io.hcmconnect.spi.event.PushedEvent;
import io.hcmconnect.sync.Reconciling;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.state.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one run is asked to do.
 *
 * @param parameters override the flow's defaults
 * @param employeeIds for a re-send
 * @param event names the employee of a re-send instead
 * @param maxDeletePercent as in {@link Reconciling}
 */
public record RunRequest(
        Mode mode,
        Trigger trigger,
        Map<String, String> parameters,
        List<String> employeeIds,
        Optional<PushedEvent> event,
        int maxDeletePercent) {
    private static final int USUAL_DELETES = Reconciling.DEFAULT.maxDeletePercent();

    /** Each stands for the like-named method of {@link Sync}. */
    public enum Mode {
        RUN,
        RECONCILE,
        NEW_BASELINE,
        RETRY,
        RESEND
    }

    public RunRequest {
        parameters = Map.copyOf(parameters);
        employeeIds = List.copyOf(employeeIds);
    }

    public static RunRequest of(Mode mode, Trigger trigger) {
        return new RunRequest(mode, trigger, Map.of(), List.of(), Optional.empty(), USUAL_DELETES);
    }

    /** Sends these employees again, and leaves the watermark. An empty list is refused by the run. */
    public static RunRequest resend(List<String> employeeIds, Trigger trigger) {
        return new RunRequest(Mode.RESEND, trigger, Map.of(), employeeIds, Optional.empty(), USUAL_DELETES);
    }

    /** Reads and sends the employee whom an event concerns. */
    public static RunRequest after(PushedEvent event, Trigger trigger) {
        return new RunRequest(Mode.RESEND, trigger, Map.of(), List.of(), Optional.of(event), USUAL_DELETES);
    }

    public RunRequest withParameters(Map<String, String> values) {
        return new RunRequest(mode, trigger, values, employeeIds, event, maxDeletePercent);
    }

    public RunRequest withMaxDeletePercent(int percent) {
        return new RunRequest(mode, trigger, parameters, employeeIds, event, percent);
    }

    boolean movesWatermark() {
        return mode != Mode.RETRY && mode != Mode.RESEND;
    }
}
