package io.hcmconnect.successfactors.sfapi.compound;

import io.hcmconnect.engine.paging.Sink;
import io.hcmconnect.engine.read.Read;
import io.hcmconnect.engine.read.Scan;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.engine.text.Spelling;
import io.hcmconnect.spi.ValidationProblem;
import io.hcmconnect.spi.metadata.Field;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.Structure;
import io.hcmconnect.spi.picklist.PickListForm;
import io.hcmconnect.spi.query.Filter;
import io.hcmconnect.spi.query.Plan;
import io.hcmconnect.successfactors.paging.PagedRead;
import io.hcmconnect.successfactors.sfapi.metadata.EntityField;
import io.hcmconnect.successfactors.sfapi.metadata.SfapiEntity;
import io.hcmconnect.successfactors.sfapi.query.PagingOptions;
import io.hcmconnect.successfactors.sfapi.query.SyncQuery;
import io.hcmconnect.successfactors.sfapi.session.SfapiReplies;
import io.hcmconnect.successfactors.sfapi.session.SfapiRequest;
import io.hcmconnect.successfactors.sfapi.session.SfapiSession;
import io.hcmconnect.successfactors.sfapi.sfql.SfqlStatement;
import io.hcmconnect.wire.http.Reply;
import io.hcmconnect.wire.xml.Transcoder;
import io.hcmconnect.wire.xml.XmlDialect;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** CompoundEmployee. A record's key is its {@code id}, the person ID, which comes even when the data is withheld. */
public final class CompoundEmployeeSource implements Source {
    public static final String NAME = "CompoundEmployee";
    /**
     * A delta gives an old value in a {@code previous} child of its field, or in a sibling {@code FIELD_previous}. The
     * one action that has a space in it is spelled like a constant.
     */
    static final XmlDialect DIALECT = XmlDialect.PLAIN
            .withOldValues(new XmlDialect.OldValues("previous", "_previous", "previous"))
            .withSpellings("action", Map.of("NO CHANGE", "NO_CHANGE"));

    private static final String CONTINGENT = "isContingentWorker";
    private static final int PAGE_SIZE = 400;

    private final SfapiSession session;
    private final Supplier<Instant> earliest;
    private final int concurrency;
    private final CompoundSegments segments;
    private final ObjectType type;
    private final Transcoder transcoder;

    public CompoundEmployeeSource(
            SfapiSession session, SfapiEntity entity, String locale, int concurrency, InstantSource serverTime) {
        this.session = session;
        this.earliest = () -> CompoundRules.earliest(serverTime.instant());
        this.concurrency = concurrency;
        this.segments = new CompoundSegments(entity);
        List<Field> criteria = entity.fieldsThat(EntityField.FILTERABLE).stream()
                .map(field -> field.toColumn(PickListForm.CODE, locale).withOperators(field.operators()))
                .toList();
        this.type = ObjectType.builder(NAME, EmployeeShape.of(entity, locale))
                .criteria(Structure.of(NAME, criteria))
                .keys(List.of("id"))
                .uses(Set.of(ObjectType.Use.QUERY, ObjectType.Use.CHANGES))
                .employeeId(EmployeeItems.EXTERNAL_ID, "person_id_external")
                .options(List.of(QueryMode.OPTION, ResultOption.OPTION, PagingOptions.STARTING_ROW))
                .build();
        this.transcoder =
                Transcoder.of(type.record(), DIALECT).keyedBy(type.keys()).capturing(EmployeeItems.CAPTURED);
    }

    private CompoundEmployeeSource(CompoundEmployeeSource other, Supplier<Instant> earliest) {
        this.session = other.session;
        this.earliest = earliest;
        this.concurrency = other.concurrency;
        this.segments = other.segments;
        this.type = other.type;
        this.transcoder = other.transcoder;
    }

    /** For a caller that asks the server for its time, and judges the three-month limit itself. */
    public Source withoutReachCheck() {
        return new CompoundEmployeeSource(this, () -> Instant.MIN);
    }

    /** The segments that are read when nothing is selected. */
    public List<String> usualSegments() {
        return segments.usual();
    }

    /** The fields that tell a segment from others of its name. Some segments have none. */
    public List<String> businessKeys(String segment) {
        return segments.businessKeys(segment);
    }

    /** Asks the server, which tells it to the second. */
    public Instant serverTime() {
        return session.download(SfapiRequest.list(), Reply::date)
                .orElseThrow(() -> SfapiReplies.incomplete("a Date header"));
    }

    @Override
    public ObjectType type() {
        return type;
    }

    @Override
    public Set<String> sections() {
        return segments.names();
    }

    @Override
    public Set<String> unreadSections(Read read) {
        return segments.elementsLeftOutBy(read);
    }

    @Override
    public Set<String> unsharedOptions() {
        return Set.of(PagingOptions.STARTING_ROW.name());
    }

    @Override
    public List<ValidationProblem> problems(Read read) {
        return Stream.concat(
                        CompoundRules.problems(read.filter(), read.options(), earliest.get()).stream(),
                        PagingOptions.problems(read).stream())
                .toList();
    }

    @Override
    public Scan scan(Read read) {
        return new EmployeeScan(read);
    }

    private final class EmployeeScan implements Scan {
        private final Read read;
        private final PagingOptions paging;
        private final List<String> select;
        private final List<SfapiRequest.Param> params = new ArrayList<>();
        private final boolean addsContingent;

        EmployeeScan(Read read) {
            this.read = read;
            this.paging = PagingOptions.of(read, PAGE_SIZE);
            this.select = segments.neededBy(read);
            this.addsContingent = type.criteria().field(CONTINGENT).isPresent()
                    && read.filter()
                            .comparisons()
                            .noneMatch(leaf -> leaf.field().equals(CONTINGENT));
            QueryMode mode = QueryMode.of(read.options());
            if (mode != QueryMode.FULL) {
                params.add(SfapiRequest.Param.of(QueryMode.OPTION.name(), mode));
            }
            ResultOption.of(read.options())
                    .forEach(option -> params.add(SfapiRequest.Param.of(ResultOption.OPTION.name(), option)));
        }

        @Override
        public int concurrency() {
            return concurrency;
        }

        @Override
        public Plan plan(Filter part) {
            List<String> notes = new ArrayList<>();
            if (addsContingent) {
                notes.add("Contingent workers are included. To leave them out, add isContingentWorker = false.");
            }
            if (read.defaultFields()) {
                List<String> others = segments.names().stream()
                        .filter(name -> !select.contains(name))
                        .toList();
                notes.add("Nothing is selected, so the usual segments are read. Not read: " + Spelling.list(others)
                        + ".");
            }
            return new Plan(List.of(query(part).plan(paging)), notes);
        }

        @Override
        public void read(Filter part, Sink sink) {
            SyncQuery query = query(part);
            PagedRead.run(
                    NAME, paging.pageSize(), read.limit(), () -> new EmployeePass(query, paging.startingRow()), sink);
        }

        private SyncQuery query(Filter part) {
            Filter where = addsContingent ? part.and(Filter.field(CONTINGENT).in(true, false)) : part;
            return new SyncQuery(
                    session,
                    new SfqlStatement(select, NAME, where, read.orderBy()),
                    params,
                    transcoder,
                    new EmployeeItems(read));
        }
    }
}
