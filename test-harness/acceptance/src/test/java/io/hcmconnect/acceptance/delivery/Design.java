package io.hcmconnect.acceptance.delivery;

import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The parts of a flow that its author edits. Each choice has its text in the flow, and its meaning in plain Java.
 *
 * @param target which of the receiver's two targets, such as test and production
 * @param site the default of a parameter
 */
record Design(int target, Label label, Email email, Gate gate, Folder folder, Id id, String header, String site) {
    static final String SITE = "site";
    static final String BARRED = "barred";
    static final Design PLAIN =
            new Design(0, Label.NAME, Email.OPTIONAL, Gate.OPEN, Folder.PEOPLE, Id.KEY, "one", "Leeds");

    /** The calculation of the target's field {@code label}. */
    enum Label {
        NAME,
        TITLE,
        NAME_AND_SITE;

        String text(Source.Vocabulary words) {
            return switch (this) {
                case NAME -> words.name();
                case TITLE -> words.title();
                case NAME_AND_SITE -> "coalesce(" + words.name() + ", '?') + ' of ' + params.site";
            };
        }

        Optional<String> of(SourceRecord record, String site) {
            return switch (this) {
                case NAME -> record.get(SourceRecord.NAME);
                case TITLE -> record.get(SourceRecord.TITLE);
                case NAME_AND_SITE -> Optional.of(record.get(SourceRecord.NAME).orElse("?") + " of " + site);
            };
        }
    }

    enum Email {
        OPTIONAL,
        REQUIRED,
        UNMAPPED
    }

    /** The flow's {@code filter}. */
    enum Gate {
        OPEN,
        ACTIVE,
        TITLE_NOT_BARRED,
        HIRED_DAYS_AGO,
        MISTYPED;

        Optional<String> text(Source.Vocabulary words) {
            return switch (this) {
                case OPEN -> Optional.empty();
                case ACTIVE -> Optional.of(words.active());
                case TITLE_NOT_BARRED -> Optional.of(words.title() + " != params.barred");
                case HIRED_DAYS_AGO -> Optional.of(words.hired() + " <= today - days(3)");
                case MISTYPED -> Optional.of(words.title() + " == 'Ambre'");
            };
        }

        boolean passes(SourceRecord record, String barred, LocalDate today) {
            return switch (this) {
                case OPEN -> true;
                case ACTIVE -> record.isActive();
                case TITLE_NOT_BARRED -> !record.get(SourceRecord.TITLE).equals(Optional.of(barred));
                case HIRED_DAYS_AGO ->
                    !LocalDate.parse(record.get(SourceRecord.HIRED).orElseThrow())
                            .isAfter(today.minusDays(3));
                case MISTYPED -> false;
            };
        }
    }

    /** The start of a REST path. */
    enum Folder {
        PEOPLE,
        STAFF,
        BY_TITLE;

        String text(Supplier<Source.Vocabulary> words) {
            return this == BY_TITLE
                    ? "roles/{coalesce(" + words.get().title() + ", 'none')}"
                    : name().toLowerCase(Locale.ROOT);
        }

        /** True also of a place that has no folder. */
        boolean holds(String place) {
            return !place.contains("/")
                    || place.startsWith(this == BY_TITLE ? "roles/" : name().toLowerCase(Locale.ROOT));
        }

        String of(SourceRecord record) {
            return this == BY_TITLE
                    ? "roles/" + record.get(SourceRecord.TITLE).orElse("none")
                    : name().toLowerCase(Locale.ROOT);
        }
    }

    /** What the target knows a record by. */
    enum Id {
        KEY,
        PERSON;

        String text(Source.Vocabulary words) {
            return this == KEY ? words.key() : words.person();
        }

        String textInDeletes() {
            return this == KEY ? "change.key" : "change.employeeId";
        }

        String of(SourceRecord record) {
            return this == KEY ? record.key() : record.person();
        }
    }

    boolean addressesAlike(Design other) {
        return folder == other.folder && id == other.id && folder != Folder.BY_TITLE;
    }

    Design withTarget(int other) {
        return new Design(other, label, email, gate, folder, id, header, site);
    }

    Design withMap(Label otherLabel, Email otherEmail) {
        return new Design(target, otherLabel, otherEmail, gate, folder, id, header, site);
    }

    Design withGate(Gate other) {
        return new Design(target, label, email, other, folder, id, header, site);
    }

    Design withAddress(Folder otherFolder, Id otherId) {
        return new Design(target, label, email, gate, otherFolder, otherId, header, site);
    }

    Design withHeader(String other) {
        return new Design(target, label, email, gate, folder, id, other, site);
    }

    Design withSite(String other) {
        return new Design(target, label, email, gate, folder, id, header, other);
    }
}
