package io.hcmconnect.flows.calc;

import static dev.cel.common.types.SimpleType.BOOL;
import static dev.cel.common.types.SimpleType.DURATION;
import static dev.cel.common.types.SimpleType.DYN;
import static dev.cel.common.types.SimpleType.INT;
import static dev.cel.common.types.SimpleType.STRING;
import static dev.cel.common.types.SimpleType.TIMESTAMP;
import static io.hcmconnect.flows.calc.BoxedValue.DATE;
import static io.hcmconnect.flows.calc.BoxedValue.DECIMAL;
import static io.hcmconnect.flows.calc.BoxedValue.SPAN;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.TypeParamType;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.picklist.PickLists;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The functions that flows add to CEL, and the operators whose meaning they widen to decimals, dates and absent
 * values.
 */
final class FlowFunctions {
    private static final CelType ANY = TypeParamType.create("T");
    private static final List<List<CelType>> MIXED_NUMBERS = List.of(List.of(DECIMAL, INT), List.of(INT, DECIMAL));

    private final FunctionTable functions;
    private final Function<String, DatePattern> datePatterns = FunctionTable.remembering(DatePattern::of);
    private final Arithmetic arithmetic;

    private FlowFunctions(FunctionTable functions, ZoneId zone) {
        this.functions = functions;
        arithmetic = new Arithmetic(zone);
    }

    static void addTo(FunctionTable functions, ZoneId zone, Optional<PickLists> pickLists) {
        FlowFunctions added = new FlowFunctions(functions, zone);
        added.comparisons();
        added.numbers();
        added.dates();
        added.absence();
        pickLists.ifPresent(added::translation);
    }

    private void comparisons() {
        functions.binary("_==_", Operands::equal);
        functions.binary("_!=_", (left, right) -> !Operands.equal(left, right));
        functions.binary(
                "@in",
                (wanted, among) -> (among instanceof Map<?, ?> map ? map.keySet() : Operands.members(among))
                        .stream().anyMatch(member -> Operands.equal(wanted, BoxedValue.unbox(member))));
        for (String operator : List.of("_==_", "_!=_")) {
            withDecimals(operator, BOOL);
            Stream.of(BOOL, INT, STRING, TIMESTAMP, DURATION, DATE, ListType.create(ANY))
                    .forEach(type -> functions.function(operator, BOOL, type, type));
        }
        ordering("_<_", sign -> sign < 0);
        ordering("_<=_", sign -> sign <= 0);
        ordering("_>_", sign -> sign > 0);
        ordering("_>=_", sign -> sign >= 0);
    }

    private void ordering(String operator, IntPredicate holds) {
        withDecimals(operator, BOOL);
        functions.function(operator, BOOL, DATE, DATE);
        functions.binary(
                operator,
                (left, right) -> !CelRecord.isAbsent(left)
                        && !CelRecord.isAbsent(right)
                        && holds.test(Operands.compare(left, right)));
    }

    private void numbers() {
        Stream.of("_+_", "_-_", "_*_", "_/_").forEach(operator -> withDecimals(operator, DECIMAL));
        functions.function("_/_", DECIMAL, INT, INT);
        functions.binary("_+_", arithmetic::add);
        functions.binary("_-_", arithmetic::subtract);
        functions.binary("_*_", (left, right) -> Arithmetic.exact(left, right, BigDecimal::multiply));
        functions.binary("_/_", Arithmetic::divide);
        functions.function("-_", DECIMAL, DECIMAL);
        functions.unary("-_", value -> Arithmetic.exact(0L, value, BigDecimal::subtract));
        functions.function("decimal", DECIMAL, DYN);
        functions.passing(
                "decimal",
                1,
                given -> given.get(0) instanceof String text
                        ? Operands.parse(text, Scalar.DECIMAL, "the text in decimal()")
                        : Operands.number(given.get(0)));
        functions.method("round", DECIMAL, DECIMAL, INT);
        functions.passing(
                "round", 2, given -> Operands.number(given.get(0)).setScale(whole(given.get(1)), RoundingMode.HALF_UP));
        for (CelType number : List.of(INT, DECIMAL)) {
            functions.method("format", STRING, number, STRING);
            functions.method("format", STRING, number, STRING, STRING);
        }
        functions.passing(
                "format",
                3,
                given -> NumberPattern.format(
                        Operands.number(given.get(0)), Operands.text(given.get(1)), Operands.text(given.get(2))));
        functions.function("int", INT, DECIMAL);
        functions.passing(
                "int",
                1,
                given -> given.get(0) instanceof String text
                        ? Operands.parse(text, Scalar.INTEGER, "the text in int()")
                        : Operands.number(given.get(0)).toBigInteger().longValueExact());
        functions.function("string", STRING, DECIMAL);
        functions.function("string", STRING, DATE);
        functions.passing("string", 1, given -> Operands.text(given.get(0)));
    }

    private void dates() {
        Map.of(
                        "days",
                        Period.ofDays(1),
                        "weeks",
                        Period.ofWeeks(1),
                        "months",
                        Period.ofMonths(1),
                        "years",
                        Period.ofYears(1))
                .forEach((name, one) -> {
                    functions.function(name, SPAN, INT);
                    functions.unary(name, count -> one.multipliedBy(whole(count)));
                });
        for (CelType moment : List.of(DATE, TIMESTAMP)) {
            functions.function("_+_", moment, moment, SPAN);
            functions.function("_-_", moment, moment, SPAN);
            functions.function("date", DATE, moment);
            functions.method("format", STRING, moment, STRING);
        }
        functions.function("date", DATE, STRING);
        functions.passing("date", 1, given -> arithmetic.date(given.get(0)));
        functions.passing("format", 2, given -> format(given.get(0), Operands.text(given.get(1))));
        Map.of("daysBetween", ChronoUnit.DAYS, "monthsBetween", ChronoUnit.MONTHS, "yearsBetween", ChronoUnit.YEARS)
                .forEach((name, unit) -> {
                    functions.function(name, INT, DATE, DATE);
                    functions.passing(
                            name,
                            2,
                            given -> unit.between(arithmetic.date(given.get(0)), arithmetic.date(given.get(1))));
                });
        Map.of("startOfMonth", TemporalAdjusters.firstDayOfMonth(), "endOfMonth", TemporalAdjusters.lastDayOfMonth())
                .forEach((name, day) -> {
                    functions.method(name, DATE, DATE);
                    functions.passing(
                            name, 1, given -> arithmetic.date(given.get(0)).with(day));
                });
    }

    private String format(Object value, String written) {
        if (value instanceof Number) {
            return NumberPattern.format(Operands.number(value), written, "en");
        }
        DatePattern pattern = datePatterns.apply(written);
        return pattern.formatter()
                .format(
                        value instanceof Instant moment
                                ? moment.atZone(pattern.utc() ? ZoneOffset.UTC : arithmetic.zone())
                                : arithmetic.wallClock(value).atZone(arithmetic.zone()));
    }

    private void absence() {
        functions.function("@null", DYN);
        functions.define("@null", 0, given -> CelRecord.absent(NullNode.instance, "A value"));
        functions.function("@absent", BOOL, DYN);
        functions.unary("@absent", value -> CelRecord.isAbsent(value) || value.equals(List.of()));
        functions.unary("@text", Operands::text);
        functions.unary("@flag", value -> !CelRecord.isAbsent(value) && Operands.as(Boolean.class, value));
        functions.unary("@members", value -> value instanceof Map<?, ?> ? value : Operands.members(value));
        functions.function("coalesce", ANY, ANY, DYN);
        functions.binary("coalesce", (value, otherwise) -> isBlank(value) ? otherwise : value);
        functions.function("required", ANY, ANY);
        functions.function("required", ANY, ANY, STRING);
        functions.unary(
                "required",
                value -> required(
                        value,
                        (value instanceof CelRecord absent ? absent.path() : "A value")
                                + " is required, and is empty."));
        functions.binary("required", (value, message) -> required(value, Operands.text(message)));
        functions.method("first", ANY, ListType.create(ANY));
        functions.method("last", ANY, ListType.create(ANY));
        functions.unary(
                "first",
                list -> Operands.members(list).stream()
                        .map(Object.class::cast)
                        .findFirst()
                        .orElseGet(() -> none("first()")));
        functions.unary(
                "last",
                list -> Operands.members(list).stream()
                        .map(Object.class::cast)
                        .reduce((earlier, later) -> later)
                        .orElseGet(() -> none("last()")));
        functions.method("sum", DECIMAL, ListType.create(DECIMAL));
        functions.method("sum", DECIMAL, ListType.create(INT));
        functions.unary(
                "sum",
                list -> Operands.members(list).stream()
                        .map(member -> Operands.number(BoxedValue.unbox(member)))
                        .reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    private void translation(PickLists lists) {
        functions.function("pickList", STRING, STRING, STRING, STRING, STRING);
        functions.passing(
                "pickList",
                4,
                given -> lists.translate(
                        Operands.text(given.get(0)),
                        Operands.text(given.get(1)),
                        form(given.get(2)),
                        form(given.get(3))));
    }

    private static PickListForm form(Object name) {
        return Stream.of(PickListForm.values())
                .filter(form -> form.name().equalsIgnoreCase(Operands.text(name)))
                .findFirst()
                .orElseThrow(() -> Operands.failure("pickList translates between 'code', 'label' and 'id'."));
    }

    private static CelRecord none(String path) {
        return CelRecord.absent(JsonNodeFactory.instance.missingNode(), path);
    }

    private static Object required(Object value, String message) {
        if (isBlank(value)) {
            throw Operands.failure(message);
        }
        return value;
    }

    private static boolean isBlank(Object value) {
        return CelRecord.isAbsent(value) || value.equals(List.of()) || (value instanceof String text && text.isBlank());
    }

    private static int whole(Object value) {
        return Operands.number(value).intValueExact();
    }

    private void withDecimals(String operator, CelType result) {
        functions.function(operator, result, DECIMAL, DECIMAL);
        MIXED_NUMBERS.forEach(pair -> functions.function(operator, result, pair.get(0), pair.get(1)));
    }
}
