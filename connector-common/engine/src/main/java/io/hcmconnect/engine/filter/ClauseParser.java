package io.hcmconnect.engine.filter;

import io.hcmconnect.engine.path.PathParser;
import io.hcmconnect.engine.text.Lexer;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.query.Join;
import io.hcmconnect.spi.query.Sort;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the text forms of sorts and joins. A mistake is a {@link ConnectorException} of kind {@code INVALID}. */
public final class ClauseParser {
    private static final Pattern OBJECT = Pattern.compile("\\S+");

    private ClauseParser() {}

    /** {@code a desc, b}. */
    public static List<Sort> orderBy(String text) {
        Lexer lexer = new Lexer("order", text);
        List<Sort> sorts = lexer.separated(
                () -> new Sort(PathParser.read(lexer).toString(), !lexer.takeWord("asc") && lexer.takeWord("desc")));
        lexer.expectEnd("',', 'asc' or 'desc'");
        return sorts;
    }

    /** {@code CHILD on childField=parentField [as NAME]}. The name defaults to the child's, without its prefix. */
    public static Join join(String text) {
        Lexer lexer = new Lexer("join", text);
        String child = lexer.expect(OBJECT, "an object");
        if (!lexer.takeWord("on")) {
            throw lexer.expected("'on childField=parentField'");
        }
        String childField = PathParser.read(lexer).names();
        lexer.expect("=");
        String parentField = PathParser.read(lexer).toString();
        String name = lexer.takeWord("as") ? PathParser.readName(lexer) : child.replaceFirst(".*[:/]", "");
        lexer.expectEnd("'as NAME'");
        return new Join(child, childField, parentField, name);
    }
}
