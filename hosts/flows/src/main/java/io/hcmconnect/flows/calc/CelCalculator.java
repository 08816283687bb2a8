package io.hcmconnect.flows.calc;

import dev.cel.checker.CelCheckerBuilder;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.checker.CelStandardDeclarations.StandardFunction;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelMutableAst;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.common.CelVarDecl;
import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.ast.CelMutableExpr;
import dev.cel.common.ast.CelMutableExpr.CelMutableCall;
import dev.cel.common.navigation.CelNavigableMutableAst;
import dev.cel.common.navigation.CelNavigableMutableExpr;
import dev.cel.common.navigation.TraversalOrder;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.metadata.Scalar;
import io.hcmconnect.spi.picklist.PickLists;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compiles CEL. The tree is adjusted twice: before the check, so that {@code 1.1} is an exact decimal and {@code null}
 * fits any type; and after it, so that calls reach the {@link FlowFunctions} and CEL's own functions meet no absent value.
 */
final class CelCalculator {
    private static final CelOptions OPTIONS = CelOptions.current()
            .enableQuotedIdentifierSyntax(true)
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(1_000_000)
            .build();
    private static final Set<String> LOGICAL = Set.of("_&&_", "_||_", "!_");
    private static final List<String> CELS_OWN = List.of(
            "all",
            "bool",
            "charAt",
            "contains",
            "duration",
            "dyn",
            "endsWith",
            "exists",
            "exists_one",
            "filter",
            "getDate",
            "getDayOfWeek",
            "getFullYear",
            "getHours",
            "getMinutes",
            "getMonth",
            "getSeconds",
            "has",
            "indexOf",
            "join",
            "lastIndexOf",
            "lowerAscii",
            "map",
            "matches",
            "replace",
            "reverse",
            "size",
            "split",
            "startsWith",
            "substring",
            "timestamp",
            "trim",
            "upperAscii");

    private final CelParser parser = CelParserFactory.standardCelParserBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .build();
    private final CelTypes types = new CelTypes();
    private final FunctionTable flowFunctions = new FunctionTable();
    private final LookupFunctions lookups;
    private final PickListCheck pickListCheck;
    private final CelRuntime runtime;
    /** Above any ID that the parser gives a node. */
    private long nextId = 1L << 32;

    CelCalculator(ZoneId zone, Optional<PickLists> pickLists, LookupFunctions lookups) {
        this.lookups = lookups;
        FlowFunctions.addTo(flowFunctions, zone, pickLists);
        TextFunctions.addTo(flowFunctions);
        lookups.addTo(flowFunctions, types);
        pickListCheck = new PickListCheck(pickLists);
        runtime = CelRuntimeFactory.plannerRuntimeBuilder()
                .setOptions(OPTIONS)
                .addLibraries(CelExtensions.strings())
                .addFunctionBindings(flowFunctions.bindings())
                .build();
    }

    Expression compile(String text, Declarations names) {
        CelIssues issues = new CelIssues(text, names, types, functionNames());
        CelValidationResult parsed = parser.parse(text);
        if (parsed.hasError()) {
            throw ConnectorException.invalid(issues.ofSyntax(parsed.getErrors().get(0)));
        }
        try {
            CelMutableAst tree = CelMutableAst.fromCelAst(parsed.getAst());
            Map<String, Declarations.Binding> used = new HashMap<>();
            for (CelMutableExpr node : nodes(tree)) {
                if (node.getKind() == Kind.IDENT) {
                    names.find(node.ident().name())
                            .ifPresent(found -> used.put(node.ident().name(), found));
                } else if (node.getKind() == Kind.CONSTANT) {
                    widenLiteral(node);
                } else if (node.getKind() == Kind.CALL) {
                    lookups.resolve(node);
                    widenNullTest(node);
                }
            }
            CelAbstractSyntaxTree checked = check(tree.toParsedAst(true), used);
            new CelComparisons(checked, types, names).forEach(pickListCheck::comparison);
            CelMutableAst runnable = CelMutableAst.fromCelAst(checked);
            nodes(runnable).stream()
                    .filter(node -> node.getKind() == Kind.CALL)
                    .forEach(node -> checkConstants(node.call(), checked));
            nodes(runnable).forEach(node -> route(node, checked));
            return new CelExpression(
                    types.field(checked.getResultType()), names, used, runtime.createProgram(runnable.toParsedAst()));
        } catch (CelValidationException e) {
            throw ConnectorException.invalid(issues.ofTypes(e.getErrors().get(0)));
        } catch (CelEvaluationException e) {
            throw ConnectorException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private CelAbstractSyntaxTree check(CelAbstractSyntaxTree parsed, Map<String, Declarations.Binding> used)
            throws CelValidationException {
        CelCheckerBuilder checker = CelCompilerFactory.standardCelCheckerBuilder()
                .setOptions(OPTIONS)
                .setStandardDeclarations(CelStandardDeclarations.newBuilder()
                        .excludeFunctions(
                                StandardFunction.EQUALS,
                                StandardFunction.NOT_EQUALS,
                                StandardFunction.DIVIDE,
                                StandardFunction.DOUBLE,
                                StandardFunction.UINT,
                                StandardFunction.TYPE)
                        .build())
                .setTypeProvider(types)
                .addLibraries(CelExtensions.strings())
                .addFunctionDeclarations(flowFunctions.declarations());
        used.forEach((name, binding) ->
                checker.addVarDeclarations(CelVarDecl.newVarDeclaration(name, types.of(binding.field()))));
        return checker.build().check(parsed).getAst();
    }

    /** All nodes, children before their parents. */
    private static List<CelMutableExpr> nodes(CelMutableAst tree) {
        return CelNavigableMutableAst.fromAst(tree)
                .getRoot()
                .allNodes(TraversalOrder.POST_ORDER)
                .map(CelNavigableMutableExpr::expr)
                .toList();
    }

    private void widenLiteral(CelMutableExpr node) {
        if (node.constant().getKind() == CelConstant.Kind.NULL_VALUE) {
            node.setCall(CelMutableCall.create("@null"));
        } else if (node.constant().getKind() == CelConstant.Kind.DOUBLE_VALUE) {
            if (Double.isInfinite(node.constant().doubleValue())) {
                throw ConnectorException.invalid("a number is too large.");
            }
            String digits = BigDecimal.valueOf(node.constant().doubleValue()).toPlainString();
            node.setCall(
                    CelMutableCall.create("decimal", CelMutableExpr.ofConstant(nextId++, CelConstant.ofValue(digits))));
        }
    }

    /** A wrong pattern or date would fail on every record, so it is the flow's mistake. */
    private static void checkConstants(CelMutableCall call, CelAbstractSyntaxTree checked) {
        if (call.args().isEmpty()
                || call.args().get(0).getKind() != Kind.CONSTANT
                || call.args().get(0).constant().getKind() != CelConstant.Kind.STRING_VALUE) {
            return;
        }
        String text = call.args().get(0).constant().stringValue();
        CelType receiver =
                call.target().flatMap(target -> checked.getType(target.id())).orElse(SimpleType.DYN);
        try {
            if (call.function().equals("replaceRegex")) {
                TextFunctions.regex(text);
            } else if (call.function().equals("format")
                    && Set.of(SimpleType.INT, BoxedValue.DECIMAL).contains(receiver)) {
                NumberPattern.format(BigDecimal.ONE, text, "en");
            } else if (call.function().equals("format")
                    && !(receiver.equals(SimpleType.DYN) && text.matches(".*[0#].*"))) {
                DatePattern.of(text);
            } else if (call.function().equals("date")) {
                Operands.parse(text, Scalar.DATE, "'" + text + "'");
            }
        } catch (ConnectorException e) {
            throw ConnectorException.invalid(String.valueOf(e.getMessage()));
        }
    }

    private void widenNullTest(CelMutableExpr node) {
        String operator = node.call().function();
        List<CelMutableExpr> others = node.call().args().stream()
                .filter(operand -> operand.getKind() != Kind.CALL
                        || !operand.call().function().equals("@null"))
                .toList();
        if (others.size() == 1 && operator.equals("_==_")) {
            node.setCall(CelMutableCall.create("@absent", others));
        } else if (others.size() == 1 && operator.equals("_!=_")) {
            node.setCall(CelMutableCall.create(
                    "!_", CelMutableExpr.ofCall(nextId++, CelMutableCall.create("@absent", others))));
        }
    }

    private void route(CelMutableExpr node, CelAbstractSyntaxTree checked) {
        if (node.getKind() == Kind.COMPREHENSION) {
            node.comprehension()
                    .setIterRange(through("@members", node.comprehension().iterRange()));
        }
        if (node.getKind() != Kind.CALL) {
            return;
        }
        CelMutableCall call = node.call();
        String function = call.function();
        List<CelMutableExpr> operands = new ArrayList<>(call.target().stream().toList());
        operands.addAll(call.args());
        Optional<String> ours = flowFunctions.body(function, operands.size());
        if (LOGICAL.contains(function)) {
            operands.replaceAll(operand -> through("@flag", operand));
        } else if (function.equals("_?_:_")) {
            operands.set(0, through("@flag", operands.get(0)));
        } else if (ours.isEmpty() || function.equals("_+_")) {
            operands.replaceAll(operand -> present(operand, checked));
        }
        node.setCall(
                ours.isEmpty() && call.target().isPresent()
                        ? CelMutableCall.create(operands.get(0), function, operands.subList(1, operands.size()))
                        : CelMutableCall.create(ours.orElse(function), operands));
    }

    /** Absent text is empty, and so is an absent list. */
    private CelMutableExpr present(CelMutableExpr operand, CelAbstractSyntaxTree checked) {
        return switch (checked.getType(operand.id()).orElse(SimpleType.DYN).kind()) {
            case STRING -> through("@text", operand);
            case LIST -> through("@members", operand);
            default -> operand;
        };
    }

    private CelMutableExpr through(String function, CelMutableExpr operand) {
        return CelMutableExpr.ofCall(
                nextId++, CelMutableCall.create(flowFunctions.body(function, 1).orElseThrow(), operand));
    }

    private List<String> functionNames() {
        return Stream.of(CELS_OWN, LookupFunctions.NAMES, flowFunctions.names())
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }
}
