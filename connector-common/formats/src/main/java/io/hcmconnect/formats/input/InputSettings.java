package io.hcmconnect.formats.input;

import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Setting;
import java.util.List;

/** What settles a file that could be read in more than one way. */
public final class InputSettings {
    public static final Setting SEPARATOR = Setting.optional(
            "separator",
            Setting.Kind.TEXT,
            "The character between CSV cells, or tab. By default the header shows which of , ; | and tab it is.");
    public static final Setting ENCODING = Setting.optional(
            "encoding",
            Setting.Kind.TEXT,
            "The file's encoding, such as windows-1252. By default UTF-8, or what a byte order mark says.");
    public static final Setting DATE_FORMAT = Setting.optional(
            "dateFormat", Setting.Kind.TEXT, "dd/MM/yyyy or MM/dd/yyyy: how to read a date such as 03/04/2026.");
    public static final Setting DECIMAL_MARK = Setting.optional(
                    "decimalMark", Setting.Kind.TEXT, "How to read a number such as 1.234 or 1,234.")
            .oneOf("point", "comma");

    public static final Setting FINAL_LINE_BREAK = Setting.optional(
                    "finalLineBreak",
                    Setting.Kind.TEXT,
                    "Whether a CSV file that does not end with a line break is refused as cut off (required) or read (optional).")
            .oneOf("required", "optional");

    public static final Setting LABEL_ROW = Setting.optional(
            "labelRow",
            Setting.Kind.BOOLEAN,
            "Whether the row below a CSV file's header holds labels. By default its cells show that.");

    public static final Setting TOTAL_ROW = Setting.optional(
            "totalRow",
            Setting.Kind.BOOLEAN,
            "Whether a row of numbers that starts with a word such as Total is left out. By default it is if it adds up.");
    public static final Setting WIDTHS = Setting.optional(
            "widths",
            Setting.Kind.TEXT,
            "For a fixed-width file, each column with its bytes, in order: id=10,pay=11:impliedDecimals=2.");
    public static final Setting HEADER = Setting.optional(
            "header",
            Setting.Kind.TEXT,
            "For a file without titles: false, or its first record, such as HDR,*. By default CSV has titles, and fixed width starts with its records.");
    public static final Setting TRAILER = Setting.optional(
            "trailer",
            Setting.Kind.TEXT,
            "The last row, such as TRL,{count}. A file without it, or with another number of records, is refused.");
    public static final Setting SHEET = Setting.optional(
            "sheet", Setting.Kind.TEXT, "The sheet of a workbook. By default the one whose header names the fields.");
    public static final Setting HIDDEN_ROWS = Setting.optional(
                    "hiddenRows", Setting.Kind.TEXT, "What to do with the rows that a workbook hides or filters out.")
            .oneOf("read", "skip");

    public static final List<Setting> ALL = List.of(
            SEPARATOR,
            ENCODING,
            DATE_FORMAT,
            DECIMAL_MARK,
            FINAL_LINE_BREAK,
            LABEL_ROW,
            TOTAL_ROW,
            WIDTHS,
            HEADER,
            TRAILER,
            SHEET,
            HIDDEN_ROWS);

    private InputSettings() {}

    /**
     * Finds a wrong value before there is a file to read.
     *
     * @throws ConnectorException of kind {@code INVALID}
     */
    public static void check(Settings settings) {
        settings.optional(SEPARATOR, Settings::text).ifPresent(CsvHeader::separator);
        settings.optional(ENCODING, Settings::text).ifPresent(InputText::charset);
        settings.optional(DATE_FORMAT, Settings::text).ifPresent(DateParser::order);
        settings.optional(WIDTHS, Settings::text).ifPresent(list -> WidthList.parse("'widths'", list));
        ControlRow.header(settings);
        ControlRow.trailer(settings);
    }
}
