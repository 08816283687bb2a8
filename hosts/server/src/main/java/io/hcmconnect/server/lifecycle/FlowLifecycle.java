package io.hcmconnect.server.lifecycle;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.flows.FlowState;
import io.hcmconnect.server.edit.YamlDocument;
import io.hcmconnect.server.folder.FlowEntry;
import io.hcmconnect.server.folder.FlowFolder;
import io.hcmconnect.server.folder.RestrictedResolver;
import io.hcmconnect.server.refusal.RefusedException;
import io.hcmconnect.server.run.JobStore;
import io.hcmconnect.server.run.Scheduler;
import io.hcmconnect.sync.state.RunInProgressException;
import io.hcmconnect.sync.state.StateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Renames and deletes flows. A flow's file, state and agenda cannot change in one step, so they go in an order in which
 * a crash leaves no flow that runs without its ledger. Thread-safe.
 */
public record FlowLifecycle(RestrictedResolver resolver, StateStore store, JobStore jobStore, Scheduler scheduler) {
    private static final String RENAMED_FROM = "renamedFrom";
    private static final int LONGEST_STEM = 80;

    /** Gives the flow a new name, and its file the same. */
    public void rename(FlowEntry seen, String to) {
        whileIdle(seen, flow -> {
            String from = flow.working().name();
            Path target = requireFree(flow, to);
            jobStore.remember(
                    flow,
                    resolver.folder().look().flows().stream()
                            .map(FlowEntry::name)
                            .toList());
            if (!from.equals(to)) {
                FlowState state = FlowState.of(flow.working(), resolver, store);
                release(to);
                renameState(flow, state, to);
            }
            jobStore.rename(from, to);
            move(flow.path(), target);
        });
        scheduler.wake();
    }

    /** Until the state has moved, the file says where it is, as it would after an edit by hand. */
    private void renameState(FlowEntry flow, FlowState state, String to) {
        String text = flow.text().orElseThrow();
        String renaming = edited(text, document -> document.put("name", to).put(RENAMED_FROM, flow.name()));
        String renamed = edited(text, document -> {
            document.put("name", to);
            if (!document.path(RENAMED_FROM).asText().equals("none")) {
                document.remove(RENAMED_FROM);
            }
        });
        FlowFolder.write(flow.path(), renaming);
        try {
            state.rename(to);
        } catch (RunInProgressException e) {
            FlowFolder.write(flow.path(), text);
            throw e;
        }
        FlowFolder.write(flow.path(), renamed);
    }

    /**
     * Moves the file to {@code .hcm/deleted/}, and sets its state aside. The target is not touched.
     *
     * @return the name under which both are kept
     */
    public String delete(FlowEntry seen) {
        if (seen.text().isEmpty()) {
            throw conflict(seen.label() + " may not be a flow file, so it cannot be deleted here.");
        }
        String name = seen.name();
        String retired = unusedName(name);
        whileIdle(seen, flow -> {
            move(flow.path(), kept(retired));
            try {
                // A copy of a flow's file has the original's name, and must not take its state along.
                if (!resolver.hasFlow(name)) {
                    retire(name, retired);
                }
            } catch (RunInProgressException e) {
                move(kept(retired), flow.path());
                throw e;
            }
            jobStore.forgetFile(flow.id());
        });
        return retired;
    }

    /** Sets aside whatever a flow that was removed by hand has left under its name. */
    public void release(String name) {
        resolver.folder().edit(() -> {
            if (resolver.hasFlow(name)) {
                throw taken(name);
            }
            retire(name, unusedName(name));
        });
    }

    private void retire(String name, String as) {
        FlowState state = new FlowState(store, name);
        if (state.exists()) {
            state.retire(as);
        }
        jobStore.forget(name);
    }

    /** Like this one, and with no flow, state or kept file. */
    public String unusedName(String name) {
        String stem = name.substring(0, Math.min(name.length(), LONGEST_STEM));
        return IntStream.iterate(1, count -> count + 1)
                .mapToObj(count -> stem + ".deleted-" + count)
                .filter(free ->
                        !Files.exists(kept(free)) && !new FlowState(store, free).exists() && !resolver.hasFlow(free))
                .findFirst()
                .orElseThrow();
    }

    private Path kept(String retired) {
        return resolver.folder().path().resolve(".hcm").resolve("deleted").resolve(retired + ".yaml");
    }

    private Path requireFree(FlowEntry flow, String to) {
        Path target = resolver.folder().fileFor(to);
        boolean taken = resolver.folder().look().flows().stream()
                .anyMatch(other -> !other.path().equals(flow.path())
                        && (other.id().equals(to) || other.name().equals(to)));
        if (taken || (!target.equals(flow.path()) && Files.exists(target, LinkOption.NOFOLLOW_LINKS))) {
            throw taken(to);
        }
        return target;
    }

    /** Meanwhile no run starts, no event is stored, and no flow is saved. */
    private void whileIdle(FlowEntry seen, Consumer<FlowEntry> change) {
        resolver.folder()
                .edit(() -> scheduler.whileIdle(seen, () -> {
                    FlowEntry flow = resolver.folder().look().flow(seen.id());
                    if (!flow.name().equals(seen.name())) {
                        throw conflict("The flow has been changed meanwhile. Try again.");
                    }
                    change.accept(flow);
                }));
    }

    private static String edited(String text, Consumer<ObjectNode> edit) {
        ObjectNode document = YamlDocument.read(text).orElseThrow();
        edit.accept(document);
        return YamlDocument.write(document, text);
    }

    private static void move(Path from, Path to) {
        try {
            Files.createDirectories(to.getParent());
            Files.move(from, to);
        } catch (IOException e) {
            throw FileFailure.writing(to, e);
        }
    }

    private static RefusedException taken(String name) {
        return conflict("There is a flow or a file called '" + name + "' already. Choose another name.");
    }

    private static RefusedException conflict(String message) {
        return new RefusedException(RefusedException.Reason.CONFLICT, message);
    }
}
