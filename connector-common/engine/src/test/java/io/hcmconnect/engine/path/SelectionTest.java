package io.hcmconnect.engine.path;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.spi.result.RecordKey;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SelectionTest {
    @Test
    void commasInsideAChoiceDoNotSeparate() {
        List<Selection> selections = Selection.parse("a[b[c=true]/d='x,y' and e]/f AS g, ISO_3166-1_Code");

        assertThat(selections).extracting(Selection::title).containsExactly("g", "ISO_3166-1_Code");
        assertThat(selections.get(0).path().needs()).containsExactly("a/f", "a/b/d", "a/b/c", "a/e");
    }

    @Property(tries = 300, seed = "3")
    void readsBackWhatItPrints(@ForAll String name, @ForAll String value, @ForAll String alias) {
        FieldPath.Condition condition = new FieldPath.Condition(FieldPath.plain("a/b"), Optional.of(value));
        Selection selection =
                new Selection(new FieldPath(List.of(new FieldPath.Step(name, List.of(condition)))), Optional.of(alias));

        assertThat(Selection.parse(selection.toString())).containsExactly(selection);
    }

    @Property(tries = 300, seed = "4")
    void keysOfSeveralFieldsComeApartAgain(@ForAll String first, @ForAll String second) {
        List<String> values = List.of(first + "\\", "|" + second, "");

        assertThat(RecordKey.split(RecordKey.join(values))).isEqualTo(values);
    }
}
