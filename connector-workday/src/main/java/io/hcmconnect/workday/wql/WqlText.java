package io.hcmconnect.workday.wql;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Filter.Comparison;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.query.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a read as a WQL statement. */
final class WqlText {
    static final Setting FILTER =
            Setting.optional("dataSourceFilter", Setting.Kind.TEXT, "The alias of one of the data source's filters.");
    private static final Setting AS_OF_DATE =
            Setting.optional("effectiveAsOfDate", Setting.Kind.DATE, "Reads what is in effect on this day.");
    private static final Setting AS_OF_ENTRY =
            Setting.optional("entryMoment", Setting.Kind.INSTANT, "Reads what had been entered by this moment.");
    static final int MOST_ROWS = 1_000_000;
    private static final Pattern ALIAS = Pattern.compile("[\\p{L}\\p{N}_]+");
    private static final Pattern LIKE = Pattern.compile("(%?)([^%]+)(%?)");

    private WqlText() {}

    /** Those that a data source says it supports. */
    static List<Setting> options(JsonNode details) {
        List<Setting> options = new ArrayList<>(List.of(FILTER));
        if (details.path("supportsEffectiveDate").asBoolean()) {
            options.add(AS_OF_DATE);
        }
        if (details.path("supportsEntryDate").asBoolean()) {
            options.add(AS_OF_ENTRY);
        }
        return options;
    }

    /**
     * @param parameters the data source's own, which stand in the FROM clause
     * @throws ConnectorException of kind {@code INVALID} if WQL cannot say it
     */
    static String statement(String alias, Structure parameters, Read read, Filter filter) {
        List<String> arguments = new ArrayList<>(arguments(read.options()));
        List<Filter> conditions = new ArrayList<>();
        Predicate<Comparison> isParameter =
                leaf -> parameters.field(column(leaf.field())).isPresent();
        Set<String> given = new HashSet<>();
        for (Filter conjunct : filter.conjuncts()) {
            if (conjunct instanceof Comparison leaf && isParameter.test(leaf)) {
                if (!given.add(column(leaf.field()))) {
                    throw ConnectorException.invalid(
                            "The parameter '%s' can be given only once.".formatted(column(leaf.field())));
                }
                arguments.add(column(leaf.field()) + " = " + (isInstance(leaf) ? list(leaf) : literal(leaf.value())));
            } else if (conjunct.comparisons().anyMatch(isParameter)) {
                throw ConnectorException.invalid("A data source's parameter cannot stand in an 'or'.");
            } else {
                conditions.add(conjunct);
            }
        }
        return "SELECT "
                + read.fields().stream().map(WqlText::column).distinct().collect(Collectors.joining(", "))
                + " FROM " + alias
                + (arguments.isEmpty() ? "" : " (" + String.join(", ", arguments) + ")")
                + (conditions.isEmpty() ? "" : " WHERE " + condition(Filter.allOf(conditions)))
                + (read.orderBy().isEmpty() ? "" : " ORDER BY " + order(read.orderBy()))
                + (read.limit().orElse(MOST_ROWS) < MOST_ROWS
                        ? " LIMIT " + read.limit().getAsLong()
                        : "");
    }

    /** For logs: without its text and numbers. */
    static String masked(String statement) {
        return statement.replaceAll("'[^']*'|\"[^\"]*\"|\\b\\d[\\d.]*", "?");
    }

    private static List<String> arguments(Settings options) {
        List<String> arguments = new ArrayList<>();
        options.optional(FILTER, Settings::text).ifPresent(name -> arguments.add(FILTER.name() + " = " + alias(name)));
        options.optional(AS_OF_DATE, Settings::date)
                .ifPresent(day -> arguments.add(AS_OF_DATE.name() + " = " + quoted(day.toString())));
        options.optional(AS_OF_ENTRY, Settings::instant)
                .ifPresent(moment -> arguments.add(AS_OF_ENTRY.name() + " = " + literal(new Value.Moment(moment))));
        return arguments;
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
        return leaf.values().stream().map(WqlText::literal).collect(Collectors.joining(", ", "(", ")"));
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
