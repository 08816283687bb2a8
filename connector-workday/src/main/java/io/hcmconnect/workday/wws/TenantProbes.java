package io.hcmconnect.workday.wws;

import static io.hcmconnect.spi.query.Filter.field;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.workday.criteria.LogCriteria;
import io.hcmconnect.workday.schema.XmlType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Finds out how one operation of a tenant behaves where its schema is silent. Each answer costs a small read when it
 * is first needed, and is then kept.
 */
final class TenantProbes {
    private enum Question {
        CRITERIA_APPLY_BESIDE_IDS,
        EVERY_LOG_BLOCK_COUNTS,
        CHAINS_RUN_UPWARDS
    }

    private static final LocalDate LONG_AGO = LocalDate.of(1901, 1, 1);
    private static final LocalDate FAR_AHEAD = LocalDate.of(2200, 1, 1);

    private final Map<Question, Boolean> answers = new ConcurrentHashMap<>();

    /** Asks for a worker together with the criterion that excludes that kind of worker. */
    boolean appliesCriteriaBesideIds(Document worker, AuxiliaryRead reads) {
        return answer(Question.CRITERIA_APPLY_BESIDE_IDS, () -> {
            boolean employee =
                    JsonTrees.read(worker.json()).path("Worker_Reference").has(WorkerIds.EMPLOYEE);
            Filter excluded = field(employee ? "Exclude_Employees" : "Exclude_Contingent_Workers")
                    .eq(true);
            return reads.first(field(XmlType.WID).eq(worker.key().orElseThrow()).and(excluded), Set.of())
                    .isEmpty();
        });
    }

    /** @throws ConnectorException of kind {@code INCOMPLETE} if a first block that matches nothing hides the second */
    void requireEveryLogBlock(AuxiliaryRead reads) {
        Filter never = LogCriteria.effectiveOn(LONG_AGO, LONG_AGO);
        Filter ever = LogCriteria.effectiveOn(LONG_AGO, FAR_AHEAD);
        if (!answer(
                Question.EVERY_LOG_BLOCK_COUNTS,
                () -> reads.first(never.or(ever), Set.of()).isPresent()
                        || reads.first(ever, Set.of()).isEmpty())) {
            throw new ConnectorException(
                    ConnectorException.Kind.INCOMPLETE,
                    "This tenant does not join blocks of the transaction log by 'or'. Run one query for each block.");
        }
    }

    /** Absent until {@link #chainsRunUpwards(List, AuxiliaryRead)} has been asked. */
    Optional<Boolean> chainsRunUpwards() {
        return Optional.ofNullable(answers.get(Question.CHAINS_RUN_UPWARDS));
    }

    /**
     * In the chain A, B, C, the worker's own manager is A only if A's chain is B, C.
     *
     * @param managers one worker's chain, of two or more
     */
    boolean chainsRunUpwards(List<String> managers, AuxiliaryRead reads) {
        return answer(
                Question.CHAINS_RUN_UPWARDS,
                () -> reads.first(field(XmlType.WID).eq(managers.get(0)), Set.of(ManagementChains.FLAG))
                        .map(ManagementChains::managers)
                        .filter(managers.subList(1, managers.size())::equals)
                        .isPresent());
    }

    /** The probe sends requests, so it runs outside the map's lock. Two threads may both run it. */
    private boolean answer(Question question, BooleanSupplier probe) {
        Boolean known = answers.get(question);
        if (known == null) {
            known = probe.getAsBoolean();
            answers.put(question, known);
        }
        return known;
    }
}
