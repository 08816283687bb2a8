package io.hcmconnect.engine.read;

import io.hcmconnect.engine.json.JsonTrees;
import io.hcmconnect.engine.paging.FlatMappedResults;
import io.hcmconnect.engine.paging.Producer;
import io.hcmconnect.engine.paging.ReadAhead;
import io.hcmconnect.engine.path.FieldPath;
import io.hcmconnect.engine.path.PathReader;
import io.hcmconnect.engine.plan.FilterParts;
import io.hcmconnect.engine.plan.FilterPlanner;
import io.hcmconnect.engine.text.ValidationErrors;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.Json;
import io.hcmconnect.spi.Place;
import io.hcmconnect.spi.ValidationProblem.Code;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.spi.query.Sort;
import io.hcmconnect.spi.result.Document;
import io.hcmconnect.spi.result.ReadItem;
import io.hcmconnect.spi.result.Results;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The records of one filter, from as many requests as the service's limits force. */
final class SplitRead {
    private final Source source;
    private final FilterFields fields;
    private final Read read;
    private final FilterParts parts;
    private final Scan scan;
    private final boolean split;
    private final boolean byContent;
    private final Set<String> borrowed = new HashSet<>();

    SplitRead(Source source, Read read) {
        this.source = source;
        this.fields = new FilterFields(source.type());
        this.read = read;
        // A filter that matches nothing was never validated by the source, so the source is not asked to scan it.
        Scan whole = read.filter().equals(Filter.none()) || read.limit().orElse(1) == 0
                ? EmptyScan.INSTANCE
                : source.scan(read);
        FilterParts asGiven = whole.equals(EmptyScan.INSTANCE) ? FilterParts.NONE : split(whole);
        this.split = asGiven.requests().size() > 1;
        this.byContent = split && source.type().keys().isEmpty() && !areDisjoint(asGiven);
        boolean merged =
                (split && (byContent || asGiven.intersects())) || (isSortedHere() && !whole.equals(EmptyScan.INSTANCE));
        this.scan = merged ? source.scan(read.unordered(fieldsToMergeBy())) : whole;
        // More fields can make the requests longer.
        this.parts = merged ? split(scan) : asGiven;
    }

    private boolean isSortedHere() {
        return !read.orderBy().isEmpty() && (split || source.isSortedHere());
    }

    private FilterParts split(Scan limits) {
        FilterPlanner planner = new FilterPlanner(limits.maxInValues(), limits::fits, fields::collectionOf);
        // Without a filter, a request that is too long is the fault of the select list.
        Place blamed = read.filter().equals(Filter.all()) ? Place.SELECT : Place.FILTER;
        return ValidationErrors.at(blamed, () -> planner.split(read.filter()));
    }

    /** Whether the requests differ only in the values of one list, and no record can match two of those. */
    private boolean areDisjoint(FilterParts candidate) {
        List<Filter> requests = candidate.requests();
        List<Filter> varying = new ArrayList<>(read.filter().conjuncts());
        varying.removeAll(requests.get(0).conjuncts());
        return !candidate.intersects()
                && varying.size() == 1
                && varying.get(0) instanceof Filter.Comparison list
                && fields.resolve(list.field()).stream().noneMatch(Field::repeated)
                && list.values().stream()
                                .map(value -> value.text().strip().toLowerCase(Locale.ROOT))
                                .distinct()
                                .count()
                        == list.values().size();
    }

    private List<String> fieldsToMergeBy() {
        List<String> names = new ArrayList<>();
        for (Sort sort : read.orderBy()) {
            names.add(readable(sort.field(), "sorted by it here"));
        }
        if (byContent) {
            read.filter()
                    .comparisons()
                    .filter(leaf -> !read.filter().conjuncts().contains(leaf)
                            || leaf.values().size() > 1)
                    .forEach(leaf -> names.add(readable(leaf.field(), "told apart, as they have no key")));
        }
        for (String name : names) {
            Field first =
                    FieldPath.plain(name).resolve(name, source.type().record()).get(0);
            if (!first.comesByDefault()
                    && read.fields().stream().noneMatch(path -> (path + "/").startsWith(first.name() + "/"))) {
                borrowed.add(first.name());
            }
        }
        return names;
    }

    private String readable(String name, String purpose) {
        if (!fields.isReadable(name)) {
            throw ConnectorException.invalid(
                    Code.UNSUPPORTED,
                    Place.FILTER,
                    "The filter needs several requests. Records do not show '%s', so they cannot be %s. Shorten its lists."
                            .formatted(name, purpose));
        }
        return name;
    }

    Set<String> unreadSections() {
        return source.unreadSections(read);
    }

    Plan plan() {
        List<Filter> requests = parts.requests();
        List<String> notes = new ArrayList<>();
        if (requests.isEmpty()) {
            notes.add("No record can match, so no request is sent.");
        }
        if (split) {
            notes.add("The filter is split into %d parts, up to %d at a time. A record that several return comes once."
                    .formatted(requests.size(), scan.concurrency()));
        }
        if (parts.intersects()) {
            notes.add("Long lists that must all hold are read one by one, and their records intersected here.");
        }
        if (isSortedHere()) {
            notes.add("The %s are sorted here, before any limit: %s."
                    .formatted(split ? "parts" : "records", RecordOrdering.COLLATION));
        }
        List<Plan> plans = requests.stream().map(scan::plan).toList();
        return new Plan(
                        plans.stream().flatMap(plan -> plan.requests().stream()).toList(),
                        plans.stream().flatMap(plan -> plan.notes().stream()).toList())
                .and(new Plan(List.of(), notes));
    }

    Results<ReadItem> open() {
        Results<ReadItem> items = split ? new MergedParts(parts, this::run) : run(parts.requests());
        if (isSortedHere()) {
            items = new RecordOrdering(items, read.orderBy(), fields);
        }
        return byContent || !borrowed.isEmpty() ? FlatMappedResults.map(items, this::asUnsplit) : items;
    }

    private Results<ReadItem> run(List<Filter> requests) {
        Iterator<Producer> producers = requests.stream().map(this::producer).iterator();
        return ReadAhead.inOrder(producers, scan.concurrency());
    }

    private Producer producer(Filter part) {
        return sink -> {
            if (byContent) {
                try (ContentKeys keyed = new ContentKeys(sink)) {
                    scan.read(part, keyed);
                }
            } else {
                scan.read(part, sink);
            }
        };
    }

    /** Takes away what was added only for merging. */
    private ReadItem asUnsplit(ReadItem item) {
        if (!(item instanceof Document document)) {
            return item;
        }
        Json json = borrowed.isEmpty()
                ? document.json()
                : JsonTrees.write(PathReader.WHOLE.read(document.json()).remove(borrowed));
        return new Document(byContent ? Optional.empty() : document.key(), json);
    }
}
