package io.hcmconnect.engine.path;

import io.hcmconnect.engine.text.Lexer;
import io.hcmconnect.spi.ConnectorException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One entry of a select list.
 *
 * @param alias where present, the value becomes a top-level field of this name
 */
public record Selection(FieldPath path, Optional<String> alias) {
    private static final Pattern UP_TO_A_COMMA = Pattern.compile("[^,]+");

    /** Reads {@code PATH [as NAME]}, one or several with commas between them. */
    public static List<Selection> parse(String text) {
        Lexer lexer = new Lexer("select list", text);
        List<Selection> selections = lexer.separated(() -> read(lexer));
        lexer.expectEnd("',' or 'as'");
        return selections;
    }

    private static Selection read(Lexer lexer) {
        FieldPath path = PathParser.read(lexer);
        if (!lexer.takeWord("as")) {
            return new Selection(path, Optional.empty());
        }
        int start = lexer.mark();
        String alias = PathParser.readName(lexer);
        if (!lexer.since(start).startsWith("\"") && lexer.take(UP_TO_A_COMMA).isPresent()) {
            throw ConnectorException.invalid(
                    "A name with spaces or signs goes in double quotes: %s as \"%s\". Between two fields, put a comma."
                            .formatted(path, lexer.since(start)));
        }
        return new Selection(path, Optional.of(alias));
    }

    /** What users call it: the alias, or else the path. */
    public String title() {
        return alias.orElseGet(path::toString);
    }

    /** The names that lead to its value in a record that was read. */
    public List<String> outputNames() {
        return alias.map(List::of)
                .orElseGet(() -> path.steps().stream().map(FieldPath.Step::name).toList());
    }

    @Override
    public String toString() {
        return path
                + alias.map(name -> " as " + new FieldPath.Step(name, List.of()))
                        .orElse("");
    }
}
