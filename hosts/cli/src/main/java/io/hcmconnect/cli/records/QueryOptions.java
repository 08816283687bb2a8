package io.hcmconnect.cli.records;

import io.hcmconnect.cli.command.CommandContext;
import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.engine.filter.QueryText;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.runtime.options.PickListChoice;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Query;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say what to read. */
public final class QueryOptions {
    @Option(
            names = "--select",
            paramLabel = "FIELDS",
            order = 1,
            description = "Paths or short names, with commas between them: a/b[c=1]/d as name.")
    private List<String> select = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "EXPR",
            order = 2,
            description = "A filter, with = != < <= > >= in, like, is null, is not null, and, or.")
    private @Nullable String where;

    @Option(
            names = "--param",
            paramLabel = "NAME=VALUE",
            order = 3,
            description =
                    "The value of :NAME in the filter. A list is a,b or @FILE with one value a line; @- reads standard input.")
    private List<String> parameters = new ArrayList<>();

    @Option(names = "--order-by", paramLabel = "FIELDS", order = 4, description = "Such as 'lastName desc,userId'.")
    private @Nullable String orderBy;

    @Option(names = "--limit", paramLabel = "N", order = 5, description = "Stop after this many records.")
    private @Nullable Long limit;

    @Option(names = "--page-size", paramLabel = "N", order = 6, description = "Records in each request.")
    private @Nullable Integer pageSize;

    @Option(
            names = "--option",
            paramLabel = "NAME=VALUE",
            order = 7,
            description = "An option of the object; 'hcm describe' lists them.")
    private List<String> options = new ArrayList<>();

    @Option(
            names = "--picklists",
            paramLabel = "FORM",
            order = 8,
            description = "Pick-list values as raw (the default), label, code or id.")
    private PickListChoice pickLists = PickListChoice.RAW;

    @Option(
            names = "--join",
            paramLabel = "JOIN",
            order = 9,
            description = "Nest another object's records: 'CHILD on childField=parentField [as NAME]'.")
    private List<String> joins = new ArrayList<>();

    @Mixin
    private DecryptOptions decryptOptions = new DecryptOptions();

    private @Nullable Written written;

    /** A query as the user wrote it, with {@code today} not yet a date. */
    public record Written(QueryText text, Map<String, Object> parameters) {}

    /** Sends nothing. All mistakes of syntax are thrown at once. */
    public Query query(String object, CommandContext context) {
        ValidationErrors errors = new ValidationErrors();
        Map<String, String> named =
                errors.attempt(() -> Assignments.parse("--option", options)).orElse(Map.of());
        QueryText text = new QueryText(
                object,
                select,
                Optional.ofNullable(where),
                Optional.ofNullable(orderBy),
                limit == null ? OptionalLong.empty() : OptionalLong.of(limit),
                pageSize == null ? OptionalInt.empty() : OptionalInt.of(pageSize),
                named,
                pickLists.form(),
                joins);
        Optional<Map<String, Object>> values = errors.attempt(() -> values(text, context.terminal()));
        Query query = values.map(known -> text.parse(known, context.clock(), errors))
                .orElseGet(() -> text.unfiltered().parse(Map.of(), context.clock(), errors));
        errors.throwIfAny();
        written = new Written(text, values.orElseThrow());
        return query;
    }

    /** The last {@link #query}, as the user wrote it. */
    public Written written() {
        return Objects.requireNonNull(written);
    }

    private Map<String, Object> values(QueryText text, Terminal terminal) {
        Map<String, Object> values = new HashMap<>();
        Assignments.parse("--param", parameters).forEach((name, value) -> {
            if (!text.uses(name)) {
                throw ConnectorException.invalid(
                        "--param %s is given, but --where does not use :%s.".formatted(name, name));
            }
            values.put(name, value(name, value, text.where().orElseThrow(), terminal));
        });
        if (values.values().stream().noneMatch(List.class::isInstance)) {
            decryptOptions.refuseWithout("--param NAME=@FILE");
        }
        return values;
    }

    private Object value(String name, String text, String filter, Terminal terminal) {
        if (!text.startsWith("@")) {
            return text;
        } else if (text.startsWith("@@")) {
            return text.substring(1);
        }

        Set<String> headers = new HashSet<>(Set.of(name));
        Matcher compared = Pattern.compile("(?i)([\\w.-]+)\\s+in[\\s(]*:" + Pattern.quote(name) + "\\b")
                .matcher(filter);
        compared.results().forEach(field -> headers.add(field.group(1)));
        List<String> list = InputArgument.values(text.substring(1), decryptOptions, terminal, headers);
        if (list.isEmpty()) {
            terminal.tell("Warning: %s holds no value, so :%s matches nothing."
                    .formatted(InputArgument.nameOf(text.substring(1)), name));
        }
        return list;
    }
}
