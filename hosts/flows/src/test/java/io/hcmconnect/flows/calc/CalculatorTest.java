package io.hcmconnect.flows.calc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.picklist.PickListCache;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Field.Trait;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalculatorTest {
    private static final Structure EMAIL = Structure.of(
            "Email",
            List.of(
                    Field.of("type", Scalar.TEXT),
                    Field.of("address", Scalar.TEXT),
                    Field.of("primary", Scalar.BOOLEAN)));
    private static final Structure MANAGER =
            Structure.of("Manager", List.of(Field.of("name", Scalar.TEXT), Field.of("emails", EMAIL, Trait.REPEATED)));
    private static final Structure PERSON = Structure.of(
            "Person",
            List.of(
                    Field.of("id", Scalar.TEXT),
                    Field.of("name", Scalar.TEXT),
                    Field.of("middle", Scalar.TEXT),
                    Field.of("Cost Center", Scalar.TEXT),
                    Field.of("type", Scalar.TEXT),
                    Field.of("salary", Scalar.DECIMAL),
                    Field.of("bonus", Scalar.DECIMAL),
                    Field.of("months", Scalar.INTEGER),
                    Field.of("hired", Scalar.LOCAL_DATE_TIME),
                    Field.of("left", Scalar.DATE),
                    Field.of("modified", Scalar.INSTANT),
                    Field.of("remote", Scalar.BOOLEAN),
                    Field.of("manager", MANAGER),
                    Field.of("extra", Structure.EMPTY),
                    Field.of("emails", EMAIL, Trait.REPEATED)));
    private static final String RECORD = """
            {"id":"000123","name":"Ada","middle":null,"Cost Center":"C1","type":"T","salary":1000.10,"months":12,
             "hired":"2026-01-31","modified":"2026-03-28T23:30:00Z","extra":{"a":{"b":2.50}},
             "emails":[{"type":"P","address":"p@x","primary":true},{"type":"B","address":"b@x"}]}""";
    private static final Declarations NAMES = new Declarations(Optional.empty(), List.of()).withRecord(PERSON);
    private static final Calculator CALCULATOR = new Calculator(
            ZoneId.of("Europe/Berlin"),
            Optional.of(new PickListCache(
                    list -> List.of(new PickListOption(
                            list, "7", Optional.of("B"), Map.of("", "Business"), true, Optional.empty())),
                    "en_US",
                    Clock.systemUTC())));

    @Test
    void theManualHasEachFunctionThatTheErrorLists() throws IOException {
        String error =
                catchThrowable(() -> CALCULATOR.compile("nothing()", NAMES)).getMessage();
        String manual = Files.readString(Path.of(System.getProperty("hcm.root"), "docs/reference/calculations.md"));

        assertThat(error.replaceFirst(".*The functions are: ", "").split("[,.] ?"))
                .contains("lookup", "padLeft", "trim")
                .allSatisfy(name -> assertThat(manual).containsPattern("\\b" + name + "\\("));
    }

    private static String evaluate(String text) {
        JsonNode record = JsonTrees.read(Json.of(RECORD));
        JsonNode value = CALCULATOR.compile(text, NAMES).evaluate(new Scope(record, Map.of()).withRecord(record));
        return value.isMissingNode() ? "missing" : JsonTrees.write(value).toString();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            id => "000123"
            'Muñoz Straße'.upper() + ' ÇELİK'.lower() => "MUÑOZ STRASSE çelik"
            'Muñoz'.foldAccents().upper() => "MUNOZ"
            name.padRight(5) + months.padLeft(4, '0') + (-5).padLeft(4, '0') + id.padLeft(2) => "Ada  0012-005000123"
            name.left(2) + name.right(1) + name.left(9) + '😀x'.left(1) => "AdaAda😀"
            middle.upper() => null
            '+1 (555) 010'.replaceRegex('[^0-9]', '') + 'a b'.replaceRegex('(.) (.)', '$2$1') => "1555010ba"
            salary.format('#,##0.00') + months.format(' 000') + (0.125).format(' 0.00') => "1,000.10 012 0.13"
            salary.format('#,##0.00', 'de') + (-0.001).format(' 0.00') => "1.000,10 0.00"
            extra.a.b.format('0.0') => "2.5"
            Cost Center => "C1"
            record.`Cost Center` + '!' => "C1!"
            type + '!' => "T!"
            emails[type=B]/address => "b@x"
            emails/address => ["p@x","b@x"]
            emails[0].address => "p@x"
            'text' => "text"
            salary => 1000.10
            salary/months > 83 => true
            0.1 + 0.2 => 0.3
            (salary * 1.1).round(2) => 1100.11
            7 / 2 => 3.5
            -salary => -1000.10
            salary == 1000.1 && months == 12.0 && months in [11, 12] => true
            [salary, 0.9].sum() => 1001.00
            int(salary) + months % 5 => 1002
            hired + months(1) => "2026-02-28"
            date(modified) => "2026-03-29"
            modified + days(1) => "2026-03-29T22:30:00Z"
            modified + duration('1h') > modified => true
            modified.format('dd.MM.yyyy HH:mm') => "29.03.2026 00:30"
            date('2027-12-31').format('DD.MM.YYYY') => "31.12.2027"
            date('2024-12-30').format('YYYY-MM-dd') => "2024-12-30"
            hired.format('yyyy-mm-dd') + hired.format(' d/m/yy') => "2026-01-31 31/1/26"
            hired.format('dddd, DD mmm YYYY') => "Saturday, 31 Jan 2026"
            (modified - duration('9h1s')).format('YYYYmmDDhhMMSS') => "20260328152959"
            (modified - duration('9h')).format('HH:MM dd.MM. h:mm A') => "15:30 28.03. 3:30 PM"
            modified.format("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'") => "2026-03-28T23:30:00.000Z"
            modified.format("yyyy-MM-dd'T'HH:mmXXX") => "2026-03-29T00:30+01:00"
            hired.format("yyyyDDD 'DD mm'") => "2026031 DD mm"
            date('2024-12-30').format('yyyy-ww') => "2025-01"
            9999-12-31 => "9999-12-31"
            coalesce(left, date('9999-12-31')) => "9999-12-31"
            name + ' 9999-12-31' => "Ada 9999-12-31"
            2080 / 8 / 2 - 1000-20-1 => -891
            daysBetween(hired.startOfMonth(), date('2026-02-02')) => 32
            hired < date('2026-02-01') => true
            middle => null
            manager.name => missing
            manager == null && middle == null && name != null && manager.name == null => true
            has(manager.name) || has(record.middle) || !has(record.name) => false
            name + middle + manager.name + '.' => "Ada."
            middle.upperAscii() + name.upperAscii() => "ADA"
            left < hired || left >= hired || remote => false
            !remote ? 'office' : null => "office"
            (left + days(1)).format('yyyy') => missing
            salary + coalesce(bonus, 0) => 1000.10
            manager.emails.exists(e, e.primary) || size(manager.emails) > 0 => false
            emails.filter(e, !e.primary).map(e, {'to': e.address}) => [{"to":"b@x"}]
            emails.filter(e, e.type == 'X').first().address => missing
            emails.exists_one(e, e.primary) && emails.all(e, e.address.endsWith('@x')) => true
            emails.map(e, e.type).join('+') => "P+B"
            extra.a.b * 2 => 5.00
            {'T': 'temp'}[type] => "temp"
            pickList('emailType', emails.last().type, 'code', 'label') => "Business"
            """)
    void calculates(String text, String expected) {
        assertThat(evaluate(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            nmae => Did you mean 'name'?
            nmae + 'x' => Did you mean 'name'?
            manager.nmae => Did you mean 'name'?
            emails.exists(e, e.adress == 'x') => Did you mean 'address'?
            emails[kind=B]/address => no field 'kind'
            name + 1 => (string, int) (at character 6). To convert a value, use string()
            remote ? 'a' : 1 => two results of one type
            name.upper + 'x' => A function needs brackets
            emails.address + 'x' => first()
            upper(name) => write the value first, as in x.upper(...)
            name.required() => as in required(x)
            hired > '2026-01-01' => write date('2026-01-01')
            type = 'T' and remote => write == to compare; write && for 'and'.
            type <> 'a=b' or not remote => write != for <>; write || for 'or'; write !(...) for 'not'.
            if remote then 'Y' else 'N' => condition ? 'this' : 'that'
            IF(remote, 'Y', 'N') => condition ? 'this' : 'that'
            type in ('A', 'B') => square brackets
            middle is not null => write == null or != null.
            name + 'O'Neil' => apostrophe
            manager/name + ' ' => write manager.name for manager/name
            'x' + emails/address => write emails.first().address for emails/address
            name.toUpperCase() => Write x.upper().
            LEN(name) => Write size(x).
            concat(name, type) => Write a + b.
            today() => without brackets
            name.toUpper() => The functions are: all, bool
            salary.format('0,00') => format('0.00', 'de')
            salary.format('yyyy') => not a number pattern
            name.replaceRegex('(', '') => not a regular expression
            lookup('plans', type) => there is no table 'plans'
            name == => character
            name as Who => leave out 'as'
            coalesce(left, 9999-12-31) => write date('9999-12-31')
            12/31/9999 => write date('2026-12-31')
            2026-02-30 => '2026-02-30' is not
            date('31.12.2026') => '31.12.2026' is not
            1000-20 => ('1000-20')
            hired.format('DD') => write dd for the day of the month
            hired.format('mm') => write MM for the month
            hired.format('%Y-%m-%d') => such as yyyy-MM-dd
            hired.format('DD-MON-YYYY') => dd MMM yyyy
            modified.format('HH24:MI') => HH:mm:ss
            modified.format('yyyy-MM-ddTHH:mm') => single quotes
            """)
    void refusesMistakesBeforeAnyRecord(String text, String message) {
        assertThatThrownBy(() -> CALCULATOR.compile(text, NAMES))
                .hasFieldOrPropertyWithValue("kind", ConnectorException.Kind.INVALID)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            required(manager.name) => manager.name is required
            required(manager.emails, 'No email.') => No email.
            salary + bonus => bonus has no value
            hired.format('D' + 'D') => write dd
            salary / 0 => by zero
            {'A': 1}[type] => has no entry for 'T'
            name.replaceRegex('A', '$3') => names a group
            salary.format('0', 'German') => not a language
            emails[address]/type => 2 values
            emails[5].type => has no member at that position
            months % 0 => divides by zero
            (months - 12) / (months - 12) => divides by zero
            decimal(name) => the text in decimal() is not a number
            int(name) => the text in int() is not a whole number
            date(name) => the text that is taken as a date is not a date
            timestamp(name) => timestamp() takes ISO text
            duration(name) => duration() a length
            bool(name) => bool() true or false
            months * 9000000000000000000 => out of range
            hired + years(2000000000) => out of range
            size(extra.a.b) => Convert it with string()
            name.substring(0, 90) => write left(n)
            name.charAt(90) => for this record: charAt
            name.matches(name + '(') => for this record
            pickList('emailType', 'X', 'code', 'label') => emailType
            """)
    void blamesTheRecordForWhatFailsOnIt(String text, String message) {
        assertThatThrownBy(() -> evaluate(text))
                .hasFieldOrPropertyWithValue("kind", ConnectorException.Kind.RECORD)
                .hasMessageContaining(message);
    }
}
