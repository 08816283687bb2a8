package io.hcmconnect.flows.calc;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.flows.definition.ReferencedNames;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Structure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Text with {@code {placeholders}}, each a parameter's name or a calculation. */
public final class Template {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

    private static final Pattern DATE_PATTERN = Pattern.compile("(?i)(?=.*yy)(?=.*mm)[ymdhs_.-]+");

    private final String text;
    private final Map<String, Expression> placeholders;

    private final Map<String, ReferencedNames> mentions;
    private final List<MatchResult> found;
    private final Set<String> stamps;
    private final Set<String> constants;

    private Template(String text, Map<String, Expression> placeholders, Map<String, ReferencedNames> mentions) {
        this.mentions = mentions;
        this.text = text;
        this.placeholders = placeholders;
        this.found = PLACEHOLDER.matcher(text).results().toList();
        this.stamps = those(mentions, ReferencedNames::isStamp);
        this.constants = those(mentions, names -> !names.readsTheRecord());
    }

    private static Set<String> those(Map<String, ReferencedNames> mentions, Predicate<ReferencedNames> test) {
        return mentions.entrySet().stream()
                .filter(mention -> test.test(mention.getValue()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }

    /** @throws ConnectorException of kind {@code INVALID} */
    public static Template compile(String text, Calculator calculator, Declarations names) {
        if (PLACEHOLDER.matcher(text).replaceAll("").matches("(?s).*[{}].*")) {
            throw ConnectorException.invalid("a brace is not matched. A placeholder is written {name}.");
        }
        Map<String, Expression> placeholders = new HashMap<>();
        Map<String, ReferencedNames> mentions = new HashMap<>();
        PLACEHOLDER.matcher(text).results().map(match -> match.group(1)).forEach(inner -> {
            String name = inner.strip();
            if (DATE_PATTERN.matcher(name).matches() && !names.isParameter(name)) {
                throw ConnectorException.invalid("for the date, write {today.format('" + name + "')}.");
            }
            String calculation = names.isParameter(name) ? Declarations.PARAMS + "." + name : name;
            mentions.put(inner, ReferencedNames.of(calculation));
            Expression value = calculator.compile(calculation, names);
            if (value.result().repeated()
                    || (value.result().type() instanceof Structure fields
                            && !fields.fields().isEmpty())) {
                throw ConnectorException.invalid("{" + inner + "} is not a single value.");
            }
            placeholders.put(inner, value);
        });
        return new Template(text, placeholders, mentions);
    }

    /**
     * @param escape makes a value safe for its place, or throws
     * @throws ConnectorException of kind {@code RECORD} if a placeholder has no value
     */
    public String fill(Scope scope, UnaryOperator<String> escape) {
        return fill(scope, escape, Set.of());
    }

    /** The same with each {@linkplain ReferencedNames#isStamp stamp} left as it is written, so that runs can be compared. */
    public String fillWithoutStamps(Scope scope, UnaryOperator<String> escape) {
        return fill(scope, escape, stamps);
    }

    /**
     * With only the record's own values filled in, such as {@code users/21001?key={apiKey}}. It is fit to be stored, since
     * parameters, which may be secrets, stay as they are written.
     */
    public String locator(Scope scope, UnaryOperator<String> escape) {
        return fill(scope, escape, constants);
    }

    /** The template for one {@link #locator}, unless that has come from another template. */
    public Optional<Template> at(String locator) {
        String pattern = PLACEHOLDER
                .matcher("\\Q" + text + "\\E")
                .replaceAll(match ->
                        Matcher.quoteReplacement(constants.contains(match.group(1)) ? match.group() : "\\E[^/{}]+\\Q"));
        return locator.matches(pattern) ? Optional.of(new Template(locator, placeholders, mentions)) : Optional.empty();
    }

    /** The names that each placeholder reads. */
    public Stream<ReferencedNames> mentions() {
        return mentions.values().stream();
    }

    /** Whether the text ends with a placeholder that holds the record's key or an employee's ID. */
    public boolean endsWithIdentity() {
        return text.matches("(?s).*\\{\\s*(change\\.key|(change\\.)?employeeId)\\s*}/?");
    }

    private String fill(Scope scope, UnaryOperator<String> escape, Set<String> leftAsWritten) {
        StringBuilder filled = new StringBuilder();
        int copied = 0;
        for (MatchResult match : found) {
            if (!leftAsWritten.contains(match.group(1))) {
                JsonNode value =
                        Objects.requireNonNull(placeholders.get(match.group(1))).evaluate(scope);
                if (!value.isValueNode() || value.isNull() || value.asText().isEmpty()) {
                    throw new ConnectorException(ConnectorException.Kind.RECORD, match.group() + " has no value.");
                }
                filled.append(text, copied, match.start()).append(escape.apply(JsonTrees.text(value)));
                copied = match.end();
            }
        }
        return filled.append(text, copied, text.length()).toString();
    }

    /** The same where there is no record to blame, so that a failure is of kind {@code INVALID}. */
    String fillForRun(Scope scope, UnaryOperator<String> escape) {
        try {
            return fill(scope, escape);
        } catch (ConnectorException e) {
            throw e.kind() == ConnectorException.Kind.RECORD
                    ? ConnectorException.invalid(String.valueOf(e.getMessage()))
                    : e;
        }
    }

    public boolean isFixed() {
        return placeholders.isEmpty();
    }

    /** With the same text for every placeholder, to check what stands around them. */
    public String fillWith(String value) {
        return PLACEHOLDER.matcher(text).replaceAll(Matcher.quoteReplacement(value));
    }
}
