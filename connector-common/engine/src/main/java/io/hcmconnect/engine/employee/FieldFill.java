package io.hcmconnect.engine.employee;

import com.fasterxml.jackson.databind.JsonNode;
import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.spi.ConnectionCheck.Finding;
import io.hcmconnect.spi.ConnectionCheck.Status;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.query.Query;
import io.hcmconnect.spi.query.QueryOperation;
import io.hcmconnect.spi.result.Document;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts how many of a sample have each field. It shows no value. */
record FieldFill(EmploymentSource source, EmployeeSchema schema) {

    private static final int SAMPLE = 100;
    private static final String SUBJECT = "Employee fields";

    List<Finding> findings(QueryOperation queries) {
        // A sensitive field is read only if the connection file names it.
        Map<Boolean, List<String>> byBeingRead = schema.record().fields().stream()
                .map(Field::name)
                .collect(Collectors.partitioningBy(name -> schema.defaultNames().contains(name)
                        || schema.overrides().containsKey(name)
                        || schema.lacking().containsKey(name)));
        List<String> names = byBeingRead.getOrDefault(true, List.of());
        List<JsonNode> sample;
        try {
            sample = queries
                    .read(Query.of(EmployeeSource.NAME).withSelect(names).withLimit(SAMPLE))
                    .toList()
                    .stream()
                    .flatMap(item ->
                            item instanceof Document one ? Stream.of(JsonTrees.read(one.json())) : Stream.empty())
                    .toList();
        } catch (ConnectorException e) {
            return List.of(new Finding(SUBJECT, Status.WARNING, "Employee cannot be read. " + e.getMessage()));
        }
        if (sample.isEmpty()) {
            return List.of(new Finding(SUBJECT, Status.WARNING, "Employee gave no record."));
        }
        return findings(names, byBeingRead.getOrDefault(false, List.of()), sample);
    }

    private List<Finding> findings(List<String> names, List<String> unread, List<JsonNode> sample) {
        Map<Long, List<String>> byCount = new TreeMap<>(Comparator.reverseOrder());
        Map<String, List<String>> byCause = new LinkedHashMap<>();
        for (String name : names) {
            long count =
                    sample.stream().filter(record -> record.hasNonNull(name)).count();
            if (count > 0 || isOftenEmpty(name)) {
                byCount.computeIfAbsent(count, absent -> new ArrayList<>()).add(name);
            } else {
                byCause.computeIfAbsent(cause(name), absent -> new ArrayList<>())
                        .add(name);
            }
        }
        StringJoiner counts = new StringJoiner(" ", "In a sample of %d: ".formatted(sample.size()), "");
        byCount.forEach((count, fields) -> counts.add("%d have %s.".formatted(count, String.join(", ", fields))));
        if (!unread.isEmpty()) {
            counts.add("Not read unless named: %s.".formatted(String.join(", ", unread)));
        }
        List<Finding> findings = new ArrayList<>(List.of(new Finding(SUBJECT, Status.PASSED, counts.toString())));
        byCause.forEach((cause, fields) -> findings.add(new Finding(
                SUBJECT,
                Status.WARNING,
                "0 of %d have %s. %s".formatted(sample.size(), String.join(", ", fields), cause))));
        return findings;
    }

    private boolean isOftenEmpty(String name) {
        return EmployeeField.named(name).filter(EmployeeField::isOftenEmpty).isPresent()
                && !schema.overrides().containsKey(name)
                && !schema.lacking().containsKey(name);
    }

    private String cause(String name) {
        if (schema.overrides().containsKey(name)) {
            return "Check the path in %s.%s, and the permission to read it."
                    .formatted(EmployeeOverrides.SETTING.name(), name);
        }
        return schema.whyLacking(name)
                .orElseGet(() -> source.whyEmpty(EmployeeField.named(name).orElseThrow()));
    }
}
