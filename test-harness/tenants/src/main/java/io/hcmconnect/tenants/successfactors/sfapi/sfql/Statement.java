package io.hcmconnect.tenants.successfactors.sfapi.sfql;

import java.util.List;

/** A SELECT statement that is well formed. Names are as written, and not yet known to exist. */
public record Statement(
        List<String> select, String entity, Condition where, List<Condition.Term> constraints, List<Order> orderBy) {
    public record Order(String field, boolean descending) {}

    /** Parses the text, or throws the fault that SFAPI answers with. */
    public static Statement parse(String text) {
        return new Parser(new Tokens(text)).statement();
    }
}
