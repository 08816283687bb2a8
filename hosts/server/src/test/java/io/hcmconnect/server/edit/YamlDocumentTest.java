package io.hcmconnect.server.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hcmconnect.engine.json.JsonTrees;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class YamlDocumentTest {
    private static final String TEXT = """
            # Header.
            name: 'staff'      # quoted

            source:
                # Why these.
                select:
                - id    # the key
                # Payroll needs it.
                - name
                where: >
                    a = '# no comment'
                    and b = 007
            map:
              z: id
              1010: name   # a wage type
            target: {rest: crm.yaml, path: "a/{id}"}  # inline
            # Footer.
            """;

    private final ObjectNode document = YamlDocument.read(TEXT).orElseThrow();

    @Test
    void onlyTheLinesOfWhatChangedDiffer() {
        document.withObject("/target").put("method", "PUT");
        document.withObject("/source").put("pageSize", 100).withArray("select").add("email");

        assertThat(YamlDocument.write(document, TEXT))
                .isEqualTo(TEXT.replace("    - name\n", "    - name\n    - email\n")
                        .replace("007\n", "007\n    pageSize: 100\n")
                        .replace("\"a/{id}\"}", "'a/{id}', method: PUT}"));
    }

    @Test
    void commentsMoveWithTheirKeysAndOutliveThem() {
        ArrayNode select = document.withObject("/source").withArray("select");
        select.add(select.remove(0));
        document.withObject("/map").putNull("1010");

        assertThat(YamlDocument.write(document, TEXT))
                .contains(
                        "    # Payroll needs it.\n    - name\n    - id    # the key\n",
                        "  z: id\n  # a wage type\ntarget");
    }

    @Test
    void aCommentStaysWithAFieldThatIsRenamed() {
        document.withObject("/source").withArray("select").set(0, "id as key").set(1, "name as who");
        document.putObject("map").put("z", "id").put("wage", "name");

        assertThat(YamlDocument.write(document, TEXT))
                .isEqualTo(TEXT.replace("- id ", "- id as key ")
                        .replace("- name\n", "- name as who\n")
                        .replace("1010", "wage"));
    }

    @Test
    void commentsWithinBracketsStayWithTheirMembers() {
        String text = "select: [id,  # the key\n  # Payroll needs it.\n  name,\n  a, b]  # last\nnext: x\n";
        ObjectNode edited = YamlDocument.read(text).orElseThrow();
        edited.withArray("select").insert(1, "email");

        assertThat(YamlDocument.write(edited, text)).isEqualTo("""
                select:
                  - id  # the key
                  - email
                  # Payroll needs it.
                  - name
                  - a
                  - b  # last
                next: x
                """);
    }

    @Test
    void theOrderThatJavaScriptGivesToNumbersIsNoEdit() {
        document.putObject("map").put("1010", "name").put("z", "id");

        assertThat(YamlDocument.write(document, TEXT)).isEqualTo(TEXT);
    }

    @Test
    void aFormulasApostrophesAreNotDoubled() {
        document.withObject("/map").put("z", "active ? 'A' : 'I'").put("code", "'007'");

        assertThat(YamlDocument.write(document, TEXT)).contains("z: \"active ? 'A' : 'I'\"\n", "code: \"'007'\"\n");
    }

    @Test
    void windowsLineEndsStay() {
        assertThat(YamlDocument.write(document.put("name", "new"), TEXT.replace("\n", "\r\n")))
                .isEqualTo(TEXT.replace("'staff'", "new").replace("\n", "\r\n"));
    }

    @Test
    void anOddLayoutKeepsItsContentAndComments() {
        ObjectNode wanted = JsonTrees.object().put("a", "1").put("b", "3");

        assertThat(YamlDocument.write(wanted, "{a: 1, # one\n b: 2}")).isEqualTo("# one\na: 1\nb: 3\n");
    }

    @Property(tries = 300, seed = "1")
    void anyTextAnywhereIsReadBackAndNoCommentIsLost(@ForAll String text, @ForAll @IntRange(max = 5) int place) {
        ObjectNode edited = document.deepCopy();
        String value = new String(text.getBytes(UTF_8), UTF_8);
        switch (place) {
            case 0 -> edited.put("name", value);
            case 1 -> edited.withObject("/source").put("where", value);
            case 2 -> edited.withObject("/source").withArray("select").insert(1, value);
            case 3 -> edited.withObject("/map").put("k" + value, value);
            case 4 -> edited.withObject("/target").put("path", value);
            default -> edited.put("source", value);
        }

        String written = YamlDocument.write(edited, TEXT);

        assertThat(YamlDocument.read(written).orElseThrow().toString()).isEqualTo(edited.toString());
        assertThat(written)
                .contains(
                        "# Header.",
                        "# quoted",
                        "# Why these.",
                        "# the key",
                        "# Payroll needs it.",
                        "# a wage type",
                        "# inline",
                        "# Footer.");
    }
}
