package io.hcmconnect.tenants.workday;

import io.hcmconnect.tenants.company.Worker;
import java.util.Optional;

/** The records of {@code Get_Former_Workers}, which have IDs of their own. */
public final class FormerWorkers {
    private FormerWorkers() {}

    /** Absent unless the worker has left. */
    public static Optional<String> wid(Worker worker) {
        return reference(worker).map(Ref::wid);
    }

    static Optional<Ref> reference(Worker worker) {
        return Optional.ofNullable(worker.employment().terminationDate())
                .map(left -> Ref.of(
                        worker.personal().fullName(),
                        "Former_Worker_ID",
                        "FW-" + (worker.identity().index() + 1)));
    }
}
