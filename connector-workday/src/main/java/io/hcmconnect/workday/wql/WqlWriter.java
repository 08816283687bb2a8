package io.hcmconnect.workday.wql;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Filter.Comparison;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.query.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a read as a WQL statement. */
final class WqlWriter {
    static final Setting FILTER =
            Setting.optional("dataSourceFilter", Setting.Kind.TEXT, "The alias of one of the data source's filters.");
    static final Setting AS_OF_DATE = Setting.optional(
            "effectiveAsOfDate", Setting.Kind.DATE, "Reads what is in effect on this day. Default: today, Pacific.");
    static final Setting AS_OF_ENTRY = Setting.optional(
            "entryMoment",
            Setting.Kind.INSTANT,
            "Reads what had been entered by this moment. Default: the start of the read.");

    static final int MAX_ROWS = 1_000_000;
    private static final Pattern ALIAS = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final Pattern LIKE = Pattern.compile("(%?)([^%]+)(%?)");

    private WqlWriter() {}

    /** The options that a data source says it supports. */
    static List<Setting> options(JsonNode details, List<String> filters) {
        List<Setting> options = new ArrayList<>(List.of(FILTER.oneOf(filters.toArray(String[]::new))));
        if (details.path("supportsEffectiveDate").asBoolean()) {
            options.add(AS_OF_DATE);
        }
        if (details.path("supportsEntryDate").asBoolean()) {
            options.add(AS_OF_ENTRY);
        }
        return options;
    }

    /**
     * @param fixed what stands in the FROM clause besides the filter's prompts
     * @throws ConnectorException of kind {@code INVALID} if WQL cannot say it
     */
    static String statement(String alias, List<String> fixed, DataSourcePrompts parameters, Read read, Filter filter) {
        List<String> arguments = new ArrayList<>(fixed);
        List<Filter> conditions = new ArrayList<>();
        Predicate<Comparison> isParameter = leaf -> parameters.alias(leaf).isPresent();
        Set<String> given = new HashSet<>();
        for (Filter conjunct : filter.conjuncts()) {
            if (conjunct instanceof Comparison leaf && isParameter.test(leaf)) {
                String prompt = alias(parameters.alias(leaf).orElseThrow());
                if (!given.add(prompt)) {
                    throw ConnectorException.invalid(
                            Code.CONFLICT, Place.FILTER, "The prompt '%s' can be given only once.".formatted(prompt));
                }
                arguments.add(prompt + " = " + (isInstance(leaf) ? list(leaf) : literal(leaf.value())));
            } else if (conjunct.comparisons().anyMatch(isParameter)) {
                throw ConnectorException.invalid(
                        Code.UNSUPPORTED, Place.FILTER, "A data source's prompt cannot stand in an 'or'.");
            } else {
                conditions.add(conjunct);
            }
        }
        return "SELECT "
                + read.fields().stream().map(WqlWriter::column).distinct().collect(Collectors.joining(", "))
                + " FROM " + alias
                + (arguments.isEmpty() ? "" : " (" + String.join(", ", arguments) + ")")
                + (conditions.isEmpty() ? "" : " WHERE " + condition(Filter.allOf(conditions)))
                + (read.orderBy().isEmpty() ? "" : " ORDER BY " + order(read.orderBy()))
                + (read.limit().orElse(MAX_ROWS) < MAX_ROWS
                        ? " LIMIT " + read.limit().getAsLong()
                        : "");
    }

    /** For logs: without its text and numbers. */
    static String masked(String statement) {
        return statement.replaceAll("'[^']*'|\"[^\"]*\"|\\b\\d[\\d.]*", "?");
    }

    static List<String> arguments(Settings options, Optional<Instant> entry, Optional<LocalDate> day) {
        return Stream.of(
                        options.optional(FILTER, Settings::text).map(name -> FILTER.name() + " = " + alias(name)),
                        day.map(given -> AS_OF_DATE.name() + " = " + literal(Value.of(given))),
                        entry.map(given -> AS_OF_ENTRY.name() + " = " + literal(Value.of(given))))
                .flatMap(Optional::stream)
                .toList();
    }

    private static String order(List<Sort> sorts) {
        return sorts.stream()
                .map(sort -> column(sort.field()) + (sort.descending() ? " DESC" : " ASC"))
                .collect(Collectors.joining(", "));
    }

    private static String condition(Filter filter) {
        if (filter instanceof Comparison leaf) {
            // WQL's IN takes only text and instances.
            return leaf.operator() == Operator.IN && !(leaf.values().get(0) instanceof Value.Text)
                    ? leaf.values().stream()
                            .map(value -> column(leaf.field()) + " = " + literal(value))
                            .collect(Collectors.joining(" OR ", "(", ")"))
                    : column(leaf.field()) + " " + test(leaf);
        }
        List<Filter> members = filter instanceof Filter.Or or ? or.members() : filter.conjuncts();
        return members.stream()
                .map(member -> member instanceof Comparison ? condition(member) : "(" + condition(member) + ")")
                .collect(Collectors.joining(filter instanceof Filter.Or ? " OR " : " AND "));
    }

    private static String test(Comparison leaf) {
        return switch (leaf.operator()) {
            case IN -> "IN " + list(leaf);
            case EQ -> isInstance(leaf) ? "IN " + list(leaf) : "= " + literal(leaf.value());
            case NE, LT, LE, GT, GE -> leaf.operator().symbol() + " " + literal(leaf.value());
            case IS_NULL -> "IS EMPTY";
            case IS_NOT_NULL -> "IS NOT EMPTY";
            case LIKE -> like(leaf);
        };
    }

    private static String like(Comparison leaf) {
        Matcher pattern = LIKE.matcher(leaf.value().text());
        if (!pattern.matches()) {
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.FILTER,
                    "In WQL, '%s like' takes text with %% only at its start, its end or both.".formatted(leaf.field()));
        }
        boolean openStart = !pattern.group(1).isEmpty();
        boolean openEnd = !pattern.group(3).isEmpty();
        String operator = openStart ? (openEnd ? "CONTAINS" : "ENDSWITH") : (openEnd ? "STARTSWITH" : "=");
        return operator + " " + quoted(pattern.group(2));
    }

    private static boolean isInstance(Comparison leaf) {
        return leaf.field().endsWith("/id");
    }

    private static String list(Comparison leaf) {
        return leaf.values().stream().map(WqlWriter::literal).collect(Collectors.joining(", ", "(", ")"));
    }

    private static String literal(Value value) {
        if (value instanceof Value.Moment) {
            return quoted(value.text().replace('T', ' '));
        }
        return value instanceof Value.Bool || value instanceof Value.Decimal ? value.text() : quoted(value.text());
    }

    /** WQL documents no escape, so text stands in the kind of quote that it does not hold. */
    private static String quoted(String text) {
        if ((text.contains("'") && text.contains("\"")) || text.contains("\\")) {
            throw ConnectorException.invalid(
                    Code.BAD_VALUE,
                    Place.FILTER,
                    "WQL cannot carry a value that holds a backslash or both kinds of quote: " + text);
        }
        return text.contains("'") ? '"' + text + '"' : "'" + text + "'";
    }

    private static String column(String path) {
        return alias(path.split("/", 2)[0]);
    }

    private static String alias(String text) {
        if (!ALIAS.matcher(text).matches()) {
            throw ConnectorException.invalid("'%s' is not a WQL alias.".formatted(text));
        }
        return text;
    }
}
