package io.hcmconnect.flows.calc;

import dev.cel.common.CelIssue;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.engine.text.Typography;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts what CEL says of one calculation into its author's words. CEL gives its issues no codes, so they are told apart
 * by their text.
 *
 * @param functions the names of all that there are
 */
record CelIssues(String text, Declarations names, CelTypes types, Collection<String> functions) {
    private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '([^']*)'.*");
    private static final Pattern UNDEFINED = Pattern.compile("undefined field '([^']*)'.*");
    private static final Pattern OVERLOAD =
            Pattern.compile("(?s)found no matching overload for '@?_?(.+?)_?' applied to '(.*?)'(?: \\(candidates.*)?");

    String ofSyntax(CelIssue issue) {
        return Typography.advice(text)
                .or(() -> SyntaxAdvice.onSyntax(text))
                .orElseGet(() -> "this cannot be read from character %d on.".formatted(position(issue)));
    }

    String ofTypes(CelIssue issue) {
        return SyntaxAdvice.onPath(text, names).orElseGet(() -> inWords(issue));
    }

    private String inWords(CelIssue issue) {
        Matcher undeclared = UNDECLARED.matcher(issue.getMessage());
        Matcher undefined = UNDEFINED.matcher(issue.getMessage());
        Matcher overload = OVERLOAD.matcher(issue.getMessage());
        if (undeclared.matches()) {
            return unknown(undeclared.group(1));
        } else if (undefined.matches()) {
            String name = undefined.group(1);
            return "there is no field '%s' there.%s".formatted(name, Spelling.suggestion(name, types.fieldNames()));
        } else if (issue.getMessage().endsWith("does not support field selection")) {
            return "the value before the dot at character %d has no fields. A function needs brackets, as in name.upper(), and a list needs first() or last()."
                    .formatted(position(issue));
        } else if (!overload.matches()) {
            return "%s (at character %d).".formatted(issue.getMessage(), position(issue));
        }
        String function = overload.group(1).replace("_", "");
        String given = overload.group(2);
        // CEL lists candidates unless the function is known only in the other style of call.
        if (!issue.getMessage().contains("(candidates")) {
            return SyntaxAdvice.onCallStyle(function, given);
        }
        return SyntaxAdvice.onQuotedDate(text)
                .filter(any -> given.contains("date"))
                .orElseGet(() -> misfit(function, given, position(issue)));
    }

    private static String misfit(String function, String types, int position) {
        String subject = function.equals("?:")
                ? "the choice at character %d needs a condition and two results of one type, and has %s."
                        .formatted(position, types)
                : "'%s' cannot take %s (at character %d).".formatted(function, types, position);
        return subject + " To convert a value, use string(), int(), decimal() or date().";
    }

    private String unknown(String name) {
        if (!Pattern.compile("\\b" + Pattern.quote(name) + "\\s*\\(")
                .matcher(text)
                .find()) {
            return names.unknown(name);
        }
        return SyntaxAdvice.onSyntax(name + "(")
                .orElseGet(() -> "there is no function '%s'.%s The functions are: %s."
                        .formatted(
                                name,
                                SyntaxAdvice.onOtherName(name).orElseGet(() -> Spelling.suggestion(name, functions)),
                                String.join(", ", functions)));
    }

    private static int position(CelIssue issue) {
        return issue.getSourceLocation().getColumn() + 1;
    }
}
