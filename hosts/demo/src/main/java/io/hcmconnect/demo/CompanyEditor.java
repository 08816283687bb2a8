package io.hcmconnect.demo;

import io.hcmconnect.engine.settings.SettingParser;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.company.Employment;
import io.hcmconnect.tenants.company.Event;
import io.hcmconnect.tenants.company.Fact;
import io.hcmconnect.tenants.company.History;
import io.hcmconnect.tenants.company.Identity;
import io.hcmconnect.tenants.company.Transaction;
import io.hcmconnect.tenants.company.Worker;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Carries out edits, and refuses those that no HR system would take. Each gives lines for the user. */
record CompanyEditor(Company company, ShiftedClock clock) {

    /** @throws ConnectorException of kind {@code INVALID}, with nothing entered */
    String apply(SimulationEdit edit) {
        return switch (edit.action()) {
            case HIRE -> hire(edit);
            case REHIRE -> rehire(edit);
            case TERMINATE -> terminate(edit);
            case CHANGE -> change(edit);
            case MOVE -> move(edit);
            case RESCIND -> lines(List.of(company.edit().rescind(entry(worker(edit), edit, "entry"))));
            case HISTORY -> lines(worker(edit).transactions());
            case CLOCK -> moveClock(edit);
        };
    }

    private String hire(SimulationEdit edit) {
        LocalDate start = effective(edit, "on");
        FactEdits given = factEdits(edit);
        return lines(List.of(company.edit().hire(start, given::appliedTo)));
    }

    private String rehire(SimulationEdit edit) {
        History worker = worker(edit);
        LocalDate start = effective(edit, "on");
        if (worker.employmentOn(start).status() != Employment.Status.TERMINATED) {
            throw ConnectorException.invalid(
                    "%s has not left by %s.".formatted(worker.identity().workerId(), start));
        }
        return lines(List.of(company.edit().rehire(worker.identity().index(), start)));
    }

    private String terminate(SimulationEdit edit) {
        History worker = worker(edit);
        LocalDate lastDay = effective(edit, "last-day");
        employed(worker, lastDay);
        LocalDate entered = worker.employmentOn(LocalDate.MAX).terminationDate();
        if (entered != null
                && worker.employmentOn(lastDay)
                        .hireDate()
                        .equals(worker.employmentOn(entered).hireDate())) {
            throw ConnectorException.invalid("%s already leaves on %s. Move or rescind that entry."
                    .formatted(worker.identity().workerId(), entered));
        }
        return lines(List.of(company.edit().terminate(worker.identity().index(), lastDay)));
    }

    private String change(SimulationEdit edit) {
        History worker = worker(edit);
        if (edit.hasAny("on") && edit.hasAny("correct")) {
            throw ConnectorException.invalid("A correction keeps its entry's day, so leave out --on.");
        }
        Optional<Transaction> original = edit.text("correct").map(number -> entry(worker, edit, "correct"));
        LocalDate day = original.map(worker::effectiveDateOf).orElseGet(() -> effective(edit, "on"));
        List<Fact> facts = factEdits(edit).appliedTo(employed(worker, day));
        if (facts.isEmpty()) {
            throw ConnectorException.invalid("Say what changes, such as --title, --location or --pay.");
        } else if (original.isPresent()
                && !facts.stream()
                        .allMatch(fact -> original.get().fact(fact.getClass()).isPresent())) {
            throw ConnectorException.invalid("That entry is a %s, and does not hold what you want to correct."
                    .formatted(words(original.get().event())));
        }
        return lines(facts.stream()
                .map(fact -> original.isPresent()
                        ? company.edit().correct(original.get(), fact)
                        : company.edit().change(worker.identity().index(), day, fact))
                .toList());
    }

    private String move(SimulationEdit edit) {
        History worker = worker(edit);
        Transaction original = entry(worker, edit, "entry");
        LocalDate day = effective(edit, "to");
        if (!original.event().dated()
                || (original.number() > 0
                        && day.isBefore(worker.employmentOn(day).originalHireDate()))) {
            throw ConnectorException.invalid(
                    "That %s cannot take effect on %s.".formatted(words(original.event()), day));
        }
        return lines(List.of(company.edit().move(original, day)));
    }

    private String moveClock(SimulationEdit edit) {
        if (edit.hasAny("to") && edit.hasAny("advance")) {
            throw ConnectorException.invalid("Give --to or --advance, not both.");
        }
        Instant now = clock.instant();
        Duration by = edit.text("to")
                .map(text -> Duration.between(now, ShiftedClock.moment("--to", text)))
                .or(() -> edit.text("advance").map(CompanyEditor::duration))
                .orElse(Duration.ZERO);
        if (by.isNegative()) {
            throw ConnectorException.invalid(
                    "It is already %s, and the clock only goes forward. To begin earlier, run 'hcm simulate --start DAY'."
                            .formatted(now.truncatedTo(ChronoUnit.SECONDS)));
        }
        ShiftedClock.withinRange("--advance", now.plus(by));
        clock.advance(by);
        return "It is " + now.plus(by).truncatedTo(ChronoUnit.SECONDS) + ".";
    }

    private static Duration duration(String text) {
        try {
            return SettingParser.duration(text);
        } catch (IllegalArgumentException e) {
            throw ConnectorException.invalid("--advance must be " + e.getMessage() + ".");
        }
    }

    private FactEdits factEdits(SimulationEdit edit) {
        return new FactEdits(edit, id -> worker(id).identity().index());
    }

    private LocalDate effective(SimulationEdit edit, String option) {
        return edit.date(option).orElseGet(() -> LocalDate.now(clock));
    }

    private History worker(SimulationEdit edit) {
        return worker(edit.text(SimulationEdit.WORKER).orElse(""));
    }

    /** The worker with this ID. For a contractor turned employee, it is the later record. */
    private History worker(String id) {
        return company.byWorkerId(id).stream()
                .reduce((older, newer) -> newer)
                .map(Identity::index)
                .flatMap(company::history)
                .orElseThrow(() -> ConnectorException.invalid(
                        "There is no worker '%s'. An employee ID looks like 000015.".formatted(id)));
    }

    private static Worker employed(History worker, LocalDate day) {
        if (!worker.employmentOn(day).active()) {
            throw ConnectorException.invalid("%s is not employed on %s. 'hcm simulate history' shows why."
                    .formatted(worker.identity().workerId(), day));
        }
        return worker.on(day);
    }

    /** The entry that an option numbers, or else the latest that still stands. */
    private static Transaction entry(History worker, SimulationEdit edit, String option) {
        Optional<String> number = edit.text(option);
        return worker.transactions().stream()
                .filter(entry -> !entry.event().amends()
                        && worker.amendmentsOf(entry).stream()
                                .noneMatch(amendment -> amendment.event() == Event.RESCIND))
                .filter(entry ->
                        number.map(Integer.toString(entry.number() + 1)::equals).orElse(true))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> ConnectorException.invalid(
                        "%s has no entry %sthat still stands. 'hcm simulate history' lists them."
                                .formatted(
                                        worker.identity().workerId(),
                                        number.map(text -> text + " ").orElse(""))));
    }

    private String lines(List<Transaction> entries) {
        return entries.stream().map(this::line).collect(Collectors.joining("\n"));
    }

    private String line(Transaction entry) {
        History worker = company.history(entry.worker()).orElseThrow();
        String of = entry.event().amends()
                ? " of entry %d (%s)"
                        .formatted(
                                entry.subject() + 1,
                                words(worker.transactions().get(entry.subject()).event()))
                : "";
        return "%s entry %d: %s%s, %s %s, entered %s"
                .formatted(
                        worker.identity().workerId(),
                        entry.number() + 1,
                        words(entry.event()),
                        of,
                        entry.event() == Event.TERMINATION ? "last day" : "effective",
                        entry.effective(),
                        LocalDate.ofInstant(entry.entered(), ZoneOffset.UTC));
    }

    private static String words(Event event) {
        return event.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
