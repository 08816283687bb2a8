package io.hcmconnect.engine.path;

import io.hcmconnect.engine.path.FieldPath.Condition;
import io.hcmconnect.engine.path.FieldPath.Step;
import io.hcmconnect.engine.text.Lexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The grammar of a {@link FieldPath}, for the parsers of the clauses that hold one. */
public final class PathParser {
    static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_$][\\p{L}\\p{M}\\p{N}_$.\\-]*");
    static final String LAST = "[last()]";
    static final String NULL = "null";
    private static final Pattern BARE_VALUE = Pattern.compile("[^\\s\\[\\]'\"]+");

    private PathParser() {}

    /** Reads one path, and leaves the lexer after it. */
    public static FieldPath read(Lexer lexer) {
        List<Step> steps = lexer.steps(() -> readStep(lexer));
        List<String> fallbacks = new ArrayList<>();
        while (!steps.get(steps.size() - 1).chooses() && lexer.take("|")) {
            fallbacks.add(readName(lexer));
        }
        return new FieldPath(steps, fallbacks);
    }

    private static Step readStep(Lexer lexer) {
        String name = readName(lexer);
        List<Condition> conditions = new ArrayList<>();
        while (!lexer.sees(LAST) && lexer.take("[")) {
            do {
                conditions.add(lexer.nested(() -> readCondition(lexer)));
            } while (lexer.takeWord("and"));
            lexer.expect("]");
        }
        return new Step(name, conditions, lexer.take(LAST));
    }

    /** One name; in double quotes it can hold any character. */
    public static String readName(Lexer lexer) {
        return lexer.takeQuoted('"').orElseGet(() -> lexer.expect(NAME, "a field name"));
    }

    private static Condition readCondition(Lexer lexer) {
        FieldPath path = read(lexer);
        if (!lexer.take("=")) {
            return new Condition(path, Optional.empty());
        }
        Optional<String> quoted = lexer.takeQuoted('\'').or(() -> lexer.takeQuoted('"'));
        String value = quoted.orElseGet(() -> lexer.expect(BARE_VALUE, "a value"));
        return quoted.isEmpty() && value.equalsIgnoreCase(NULL)
                ? new Condition(path, Optional.empty(), true)
                : new Condition(path, Optional.of(value));
    }
}
