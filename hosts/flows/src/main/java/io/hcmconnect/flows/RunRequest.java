package io.hcmconnect.flows;

import io.hcmconnect.delivery.Brake;
import io.hcmconnect.spi.event.PushedEvent;
import io.hcmconnect.sync.Sync;
import io.hcmconnect.sync.state.Trigger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What one run is asked to do.
 *
 * @param parameters override the flow's defaults
 * @param employeeIds for a re-send
 * @param event names the employee of a re-send instead
 * @param maxDeletes takes the place of the flow's own limit
 * @param approved a held run whose changes may now go
 */
public record RunRequest(
        Mode mode,
        Trigger trigger,
        Map<String, String> parameters,
        List<String> employeeIds,
        Optional<PushedEvent> event,
        Optional<Brake.Limit> maxDeletes,
        OptionalLong approved) {

    /** Each stands for the like-named method of {@link Sync}. */
    public enum Mode {
        RUN,
        RECONCILE,
        SEND_ALL,
        NEW_BASELINE,
        RETRY,
        RESEND
    }

    public RunRequest {
        parameters = Map.copyOf(parameters);
        employeeIds = List.copyOf(employeeIds);
    }

    public static RunRequest of(Mode mode, Trigger trigger) {
        return new RunRequest(
                mode, trigger, Map.of(), List.of(), Optional.empty(), Optional.empty(), OptionalLong.empty());
    }

    /** Sends these employees again, and leaves the watermark. An empty list is refused by the run. */
    public static RunRequest resend(List<String> employeeIds, Trigger trigger) {
        return new RunRequest(
                Mode.RESEND, trigger, Map.of(), employeeIds, Optional.empty(), Optional.empty(), OptionalLong.empty());
    }

    /** Reads and sends the employee whom an event concerns. */
    public static RunRequest after(PushedEvent event, Trigger trigger) {
        return new RunRequest(
                Mode.RESEND, trigger, Map.of(), List.of(), Optional.of(event), Optional.empty(), OptionalLong.empty());
    }

    public RunRequest withParameters(Map<String, String> values) {
        return new RunRequest(mode, trigger, values, employeeIds, event, maxDeletes, approved);
    }

    public RunRequest withMaxDeletePercent(int percent) {
        return new RunRequest(
                mode, trigger, parameters, employeeIds, event, Optional.of(new Brake.Share(percent)), approved);
    }

    /** Approves the changes that the brake held in that run, as far as the source still has them. */
    public RunRequest approving(long heldRun) {
        return new RunRequest(mode, trigger, parameters, employeeIds, event, maxDeletes, OptionalLong.of(heldRun));
    }

    public boolean movesWatermark() {
        return mode != Mode.RETRY && mode != Mode.RESEND;
    }
}
