package io.hcmconnect.flows.calc;

import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.runtime.CelFunctionBinding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The functions that we give CEL. Each has any number of signatures for the checker, and one body for each number of arguments. */
final class FunctionTable {
    private static final int MAX_PATTERNS = 100;

    private final Map<String, List<CelOverloadDecl>> signatures = new LinkedHashMap<>();
    private final Map<String, CelFunctionBinding> bodies = new HashMap<>();

    /** Parses a pattern once, and not for each record. Patterns that come from the records are too many to keep. */
    static <T> Function<String, T> remembering(Function<String, T> parser) {
        Map<String, T> parsed = new ConcurrentHashMap<>();
        return pattern ->
                parsed.size() < MAX_PATTERNS ? parsed.computeIfAbsent(pattern, parser) : parser.apply(pattern);
    }

    /** The functions that a calculation can call by name, without operators and internal ones. */
    List<String> names() {
        return signatures.keySet().stream()
                .filter(name -> Character.isLetter(name.charAt(0)))
                .toList();
    }

    List<CelFunctionDecl> declarations() {
        return signatures.entrySet().stream()
                .map(entry -> CelFunctionDecl.newFunctionDeclaration(entry.getKey(), entry.getValue()))
                .toList();
    }

    Collection<CelFunctionBinding> bindings() {
        return bodies.values();
    }

    /** The name under which the runtime finds our body for a call, if we have one. */
    Optional<String> body(String function, int arguments) {
        return Optional.of(function + "/" + arguments).filter(bodies::containsKey);
    }

    void function(String name, CelType result, CelType... parameters) {
        declare(name, false, result, List.of(parameters));
    }

    void method(String name, CelType result, CelType... parameters) {
        declare(name, true, result, List.of(parameters));
    }

    private void declare(String name, boolean method, CelType result, List<CelType> parameters) {
        List<CelOverloadDecl> known = signatures.computeIfAbsent(name, key -> new ArrayList<>());
        String id = name + "#" + known.size();
        known.add(
                method
                        ? CelOverloadDecl.newMemberOverload(id, result, parameters)
                        : CelOverloadDecl.newGlobalOverload(id, result, parameters));
    }

    void unary(String name, UnaryOperator<Object> body) {
        define(name, 1, given -> body.apply(given.get(0)));
    }

    void binary(String name, BinaryOperator<Object> body) {
        define(name, 2, given -> body.apply(given.get(0), given.get(1)));
    }

    /** A function whose result is absent when an argument is. */
    void passing(String name, int arguments, Function<List<Object>, Object> body) {
        define(name, arguments, given -> {
            for (Object argument : given) {
                if (CelRecord.isAbsent(argument)) {
                    return argument;
                }
            }
            return body.apply(given);
        });
    }

    @SuppressWarnings("Immutable") // Bodies hold no state, but the checker cannot see into them.
    void define(String name, int arguments, Function<List<Object>, Object> body) {
        String id = name + "/" + arguments;
        bodies.put(
                id,
                CelFunctionBinding.from(
                        id,
                        Collections.<Class<?>>nCopies(arguments, Object.class),
                        given -> BoxedValue.box(body.apply(unboxed(given)))));
    }

    private static List<Object> unboxed(Object[] arguments) {
        Object[] values = new Object[arguments.length];
        Arrays.setAll(values, index -> BoxedValue.unbox(arguments[index]));
        return Arrays.asList(values);
    }
}
