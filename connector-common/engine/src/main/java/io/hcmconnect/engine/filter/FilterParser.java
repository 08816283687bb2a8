package io.hcmconnect.engine.filter;

import io.hcmconnect.engine.path.PathParser;
import io.hcmconnect.engine.text.Lexer;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Operator;
import io.hcmconnect.spi.query.Value;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads the text form of a filter. Literals stay text until validation gives them their field's type. */
public final class FilterParser {
    private static final Pattern AMOUNT = Pattern.compile("\\d+");
    private static final List<Operator> SYMBOLS =
            List.of(Operator.LE, Operator.GE, Operator.NE, Operator.EQ, Operator.LT, Operator.GT);

    private static final Pattern PARAMETER = Pattern.compile(":[\\p{L}_][\\p{L}\\p{N}_]*+");

    /** A number, date or time without quotes. */
    private static final Pattern BARE = Pattern.compile("[+-]?\\.?\\d[\\w:.+\\-]*+");

    private static final Pattern UNIT = Pattern.compile("(?i:(?:minute|hour|day|week|month|year)s?)\\b");

    /** What a message says was expected. */
    private static final String A_VALUE = "a value ('text' in quotes, a number, true, false, today or :name)";

    private static final String AN_OPERATOR = "an operator (= != < <= > >= in like, is null, is not null)";

    private final Lexer lexer;

    private FilterParser(String text) {
        this.lexer = new Lexer("filter", text);
    }

    /**
     * @param parameters the value of each {@code :name}: what {@link Value#of} takes, or a collection of such. Text
     *     that stands for the whole list after {@code in} is split at its commas.
     * @param clock gives {@code today} and {@code now}, in its zone
     * @throws ConnectorException of kind {@code INVALID}, with the place of the mistake
     */
    public static Filter parse(String text, Map<String, ?> parameters, Clock clock) {
        return parse(text).bind(parameters, clock);
    }

    /** Checks the syntax only, and evaluates nothing. */
    public static FilterExpression parse(String text) {
        FilterParser reader = new FilterParser(text);
        FilterExpression filter = reader.any();
        reader.lexer.expectEnd("'and' or 'or'");
        return filter;
    }

    /** Reads one operand, with nothing after it. */
    public static Operand parseOperand(String text) {
        FilterParser reader = new FilterParser(text);
        Operand operand = reader.operand();
        reader.lexer.expectEnd("nothing more");
        return operand;
    }

    /** Reads one operator, with nothing after it. */
    public static Operator parseOperator(String text) {
        FilterParser reader = new FilterParser(text);
        Operator operator = reader.operator();
        reader.lexer.expectEnd("nothing more");
        return operator;
    }

    private FilterExpression any() {
        return joined(true, () -> joined(false, () -> lexer.take("(") ? group() : comparison()));
    }

    private FilterExpression joined(boolean any, Supplier<FilterExpression> member) {
        List<FilterExpression> members = new ArrayList<>();
        do {
            members.add(member.get());
        } while (lexer.takeWord(any ? "or" : "and"));
        return members.size() == 1 ? members.get(0) : new FilterExpression.Group(any, members);
    }

    private FilterExpression group() {
        FilterExpression inner = lexer.nested(this::any);
        lexer.expect(")");
        return inner;
    }

    private FilterExpression comparison() {
        int start = lexer.mark();
        String field = String.join("/", lexer.steps(() -> PathParser.readName(lexer)));
        String spelling = lexer.since(start);
        Operator operator = operator();
        boolean bracketed = lexer.sees("(");
        List<Operand> values = switch (operator) {
            case IN -> list();
            case IS_NULL, IS_NOT_NULL -> List.of();
            case EQ, NE, LT, LE, GT, GE, LIKE -> List.of(operand());
        };
        return new FilterExpression.Comparison(field, spelling, operator, values, bracketed, lexer.since(start));
    }

    private Operator operator() {
        if (lexer.takeWord("in")) {
            return Operator.IN;
        }
        if (lexer.takeWord("is")) {
            boolean negated = lexer.takeWord("not");
            if (!lexer.takeWord("null")) {
                throw lexer.expected("'is null' or 'is not null'");
            }
            return negated ? Operator.IS_NOT_NULL : Operator.IS_NULL;
        }
        if (lexer.takeWord("like")) {
            return Operator.LIKE;
        }
        if (lexer.take("<>")) {
            return Operator.NE;
        }
        for (Operator operator : SYMBOLS) {
            if (lexer.take(operator.symbol())) {
                return operator;
            }
        }
        throw lexer.expected(AN_OPERATOR);
    }

    private List<Operand> list() {
        Optional<String> name = lexer.take(PARAMETER);
        if (name.isPresent()) {
            return List.of(new Operand(Operand.Kind.PARAMETER, name.get(), List.of(), name.get()));
        }
        lexer.expect("(");
        List<Operand> members = lexer.sees(")") ? List.of() : lexer.separated(this::operand);
        lexer.expect(")");
        return members;
    }

    private Operand operand() {
        int start = lexer.mark();
        Optional<String> literal =
                lexer.takeQuoted('\'').or(() -> lexer.takeQuoted('"')).or(() -> lexer.take(BARE));
        if (literal.isPresent()) {
            return shifted(start, Operand.Kind.TEXT, literal.get());
        } else if (lexer.takeWord("true")) {
            return shifted(start, Operand.Kind.BOOLEAN, "true");
        } else if (lexer.takeWord("false")) {
            return shifted(start, Operand.Kind.BOOLEAN, "false");
        } else if (lexer.takeWord("today")) {
            return shifted(start, Operand.Kind.TODAY, "today");
        } else if (lexer.takeWord("now")) {
            return shifted(start, Operand.Kind.NOW, "now");
        } else if (lexer.takeWord("null")) {
            throw ConnectorException.invalid("The filter compares with null. Write 'is null' or 'is not null'.");
        }
        return shifted(start, Operand.Kind.PARAMETER, lexer.expect(PARAMETER, A_VALUE));
    }

    private Operand shifted(int start, Operand.Kind kind, String text) {
        List<Operand.Shift> shifts = new ArrayList<>();
        while (lexer.sees("+") || lexer.sees("-")) {
            int sign = lexer.take("+") ? 1 : -1;
            if (sign < 0) {
                lexer.expect("-");
            }
            String amount = lexer.take(PARAMETER).orElseGet(() -> lexer.expect(AMOUNT, "a number"));

            String unit = lexer.expect(UNIT, "a unit (minutes, hours, days, weeks, months or years)");
            shifts.add(new Operand.Shift(sign, amount, unit));
        }
        return new Operand(kind, text, shifts, lexer.since(start));
    }
}
