package io.hcmconnect.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcmconnect.contract.ReferencePage;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's tables of codes are made of the constants' Javadoc. */
class ErrorCodeReferenceTest {
    private static final Pattern DOCUMENTED_CONSTANT = Pattern.compile("(?m)/\\*\\* (.*) \\*/\\s+([A-Z_]+),?$");

    @ParameterizedTest
    @ValueSource(
            classes = {
                ConnectorException.Kind.class,
                ValidationProblem.Code.class,
                Rejected.Code.class,
                Notice.Code.class
            })
    void theManualListsEveryCode(Class<?> codes) throws IOException {
        Class<?> owner = codes.getEnclosingClass();
        String source = Files.readString(Built.ROOT.resolve(
                "connector-common/spi/src/main/java/" + owner.getName().replace('.', '/') + ".java"));
        List<List<String>> rows = DOCUMENTED_CONSTANT
                .matcher(source)
                .results()
                .map(found -> List.of("`" + found.group(2) + "`", found.group(1)))
                .toList();

        assertThat(rows).as("each constant has one line of Javadoc").hasSameSizeAs(codes.getEnumConstants());
        ReferencePage.named("java.md")
                .verifyTable(owner.getSimpleName(), List.of("`" + owner.getSimpleName() + "`", "Meaning"), rows);
    }
}
