package io.hcmconnect.formats.input;

import io.hcmconnect.engine.table.FieldFormat;
import io.hcmconnect.spi.ConnectorException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Widths in one line of text, such as {@code id=10,pay=11:pad=0}. One list serves to write a file and to read it. */
public final class WidthList {
    private static final Pattern WIDTH =
            Pattern.compile("([^=]+)=(\\d{1,9})((?::(?:left|right|cut|fold|pad=.|impliedDecimals=\\d{1,2}))*)(?:,|$)");
    private static final Pattern SETTING = Pattern.compile(":(\\w+)(?:=(\\d+|.))?");

    private WidthList() {}

    /**
     * The fields in their order.
     *
     * @param option what messages call the list
     * @throws ConnectorException of kind {@code INVALID}
     */
    public static Map<String, FieldFormat> parse(String option, String list) {
        Map<String, FieldFormat> fields = new LinkedHashMap<>();
        Matcher entry = WIDTH.matcher(list);
        for (int at = 0; at < list.length(); at = entry.end()) {
            if (!entry.region(at, list.length()).lookingAt()) {
                throw ConnectorException.invalid(
                        option + " takes a list such as id=10,name=30:cut. After a width may stand"
                                + " :right, :pad=0, :cut, :fold and :impliedDecimals=2.");
            }
            String name = entry.group(1).strip();
            if (fields.put(name, field(Integer.parseInt(entry.group(2)), entry.group(3))) != null) {
                throw ConnectorException.invalid("%s names '%s' twice.".formatted(option, name));
            }
        }
        return fields;
    }

    /** The text that {@link #parse} reads as these fields, as far as a reader needs them. */
    public static String of(Map<String, FieldFormat> fields) {
        StringJoiner list = new StringJoiner(",");
        fields.forEach((name, field) -> list.add(name + "=" + field.width().orElse(0) + ":pad=" + field.pad()
                + ":" + field.align().name().toLowerCase(Locale.ROOT)
                + (field.impliedDecimals().isPresent()
                        ? ":impliedDecimals=" + field.impliedDecimals().getAsInt()
                        : "")));
        return list.toString();
    }

    private static FieldFormat field(int width, String settings) {
        FieldFormat field = FieldFormat.ofWidth(width);
        for (Matcher setting = SETTING.matcher(settings); setting.find(); ) {
            field = switch (setting.group(1)) {
                case "cut" -> field.withCut(true);
                case "fold" -> field.withFold(true);
                case "pad" -> field.withPad(setting.group(2).charAt(0));
                case "impliedDecimals" -> field.withImpliedDecimals(Integer.parseInt(setting.group(2)));
                default ->
                    field.withAlign(FieldFormat.Align.valueOf(setting.group(1).toUpperCase(Locale.ROOT)));
            };
        }
        return field;
    }
}
