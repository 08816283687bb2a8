package io.hcmconnect.flows.calc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.Field.Trait;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.metadata.Structure;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WithheldFieldsTest {
    private static final Field HIDDEN = Field.of("hidden", Scalar.TEXT, Trait.REPEATED, Trait.NAMES_WITHHELD);
    private static final Structure JOB = Structure.of(
            "Job",
            List.of(
                    text("title"),
                    text("department"),
                    text("grade"),
                    Field.of("tags", Scalar.TEXT, Trait.REPEATED),
                    HIDDEN));
    private static final Structure PERSON = Structure.of(
            "Person", List.of(text("name"), text("gender"), Field.of("jobs", JOB, Trait.REPEATED), HIDDEN));
    private static final JsonNode RECORD = JsonTrees.read(Json.of("""
            {"name":"Ada","hidden":["gender"],"jobs":[
              {"title":"Clerk","hidden":["department"],"tags":["grade"]},{"title":"Pilot","department":"D2"}]}"""));

    /** The row has no shape, as when it comes from a list of mixed segments. */
    private static final Declarations NAMES =
            new Declarations(Optional.empty(), List.of(Field.of(Declarations.ROW, Structure.EMPTY))).withRecord(PERSON);

    private static final Scope SCOPE =
            new Scope(RECORD, Map.of(Declarations.ROW, RECORD.at("/jobs/0"))).withRecord(RECORD);

    private final Calculator calculator = new Calculator(ZoneOffset.UTC, Optional.empty());

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            gender => gender
            record.gender => gender
            gender == 'F' => gender
            jobs/department => department
            jobs[title='Clerk']/department => department
            jobs[department='D2']/title => department
            jobs[department=null]/title => department
            jobs[title='Clerk']/department|title => department
            row.department => department
            row.department == null => department
            has(row.department) => department
            coalesce(row.department, 'none') => department
            jobs.map(j, j.department) => department
            jobs.exists(j, j.department == 'D1') => department
            """)
    void readingOneFailsTheRecord(String text, String field) {
        Expression expression = calculator.compile(text, NAMES);

        assertThatThrownBy(() -> expression.evaluate(SCOPE))
                .hasMessage("the source has withheld " + field
                        + ", so its value is unknown. Check the account's permission to read it.")
                .isInstanceOfSatisfying(
                        ConnectorException.class, e -> assertThat(e.kind()).isEqualTo(ConnectorException.Kind.RECORD));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            jobs/title => ["Clerk","Pilot"]
            jobs[title='Pilot']/department => "D2"
            jobs.exists(j, j.department == 'D2') => true
            coalesce(row.grade, 'none') => "none"
            'department' in row.hidden ? '?' : row.department => "?"
            row => {"title":"Clerk","hidden":["department"],"tags":["grade"]}
            """)
    void whatDoesNotDependOnOneGoesOn(String text, String value) {
        assertThat(calculator.compile(text, NAMES).evaluate(SCOPE)).hasToString(value);
    }

    @Test
    void aPlaceholderSaysWhyItHasNoValue() {
        Template path = Template.compile("units/{row.department}", calculator, NAMES);

        assertThatThrownBy(() -> path.fill(SCOPE, UnaryOperator.identity()))
                .hasMessageContaining("withheld department");
    }

    private static Field text(String name) {
        return Field.of(name, Scalar.TEXT);
    }
}
