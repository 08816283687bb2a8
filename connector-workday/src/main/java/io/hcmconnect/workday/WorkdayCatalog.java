package io.hcmconnect.workday;

import com.github.benmanes.caffeine.cache.Cache;
import io.hcmconnect.engine.cache.MemoryCache;
import io.hcmconnect.engine.employee.EmployeeOverrides;
import io.hcmconnect.engine.employee.EmployeeSource;
import io.hcmconnect.engine.read.Source;
import io.hcmconnect.spi.metadata.Browser;
import io.hcmconnect.spi.metadata.ObjectSummary;
import io.hcmconnect.spi.metadata.ObjectType;
import io.hcmconnect.spi.metadata.UnlistedObjects;
import io.hcmconnect.workday.changes.WorkdayChanges;
import io.hcmconnect.workday.employee.WorkdayEmployments;
import io.hcmconnect.workday.report.ReportSource;
import io.hcmconnect.workday.session.WorkdaySession;
import io.hcmconnect.workday.wql.DataSources;
import io.hcmconnect.workday.wws.WebServices;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A tenant's objects by name: operations, reports and WQL data sources. */
final class WorkdayCatalog implements Browser {
    /** Reports and custom fields are edited far more often than a service changes. */
    private static final Duration LIFETIME = Duration.ofMinutes(10);

    private final WorkdaySession session;
    private final WebServices services;
    private final DataSources dataSources;
    private final Cache<String, Source> edited;
    private final EmployeeOverrides overrides;
    private final WorkdayEmployments employments;

    WorkdayCatalog(WorkdaySession session, WebServices services, DataSources dataSources) {
        this.session = session;
        this.services = services;
        this.dataSources = dataSources;
        overrides = EmployeeOverrides.of(session.settings());
        employments = new WorkdayEmployments(session, services);
        edited = MemoryCache.timedBy(session.clock()).expireAfterWrite(LIFETIME).build();
    }

    /** Workday has no way to list reports. */
    @Override
    public List<ObjectSummary> objects() {
        return Stream.of(List.of(EmployeeSource.SUMMARY), services.objects(), dataSources.objects())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<UnlistedObjects> unlisted() {
        return List.of(new UnlistedObjects(
                "report",
                ReportSource.PREFIX,
                "Its owner and its name, as its web service address has them: ISU_Sync/Workers.",
                Set.of(ObjectType.Use.QUERY),
                Map.of()));
    }

    @Override
    public ObjectType describe(String object) {
        return isOperation(object)
                ? WorkdayChanges.offered(services.describe(object))
                : source(object).type();
    }

    EmployeeSource employees() {
        return new EmployeeSource(employments, overrides);
    }

    Source source(String object) {
        if (object.equals(EmployeeSource.NAME)) {
            return employees();
        }
        if (isOperation(object)) {
            return services.source(object);
        }
        return edited.get(
                object,
                name -> name.startsWith(ReportSource.PREFIX)
                        ? new ReportSource(session, name)
                        : dataSources.source(name));
    }

    Instant serverTime(String object) {
        return object.startsWith(DataSources.PREFIX)
                ? dataSources.now()
                : session.serverClock().now();
    }

    private static boolean isOperation(String object) {
        return !object.equals(EmployeeSource.NAME)
                && !object.startsWith(ReportSource.PREFIX)
                && !object.startsWith(DataSources.PREFIX);
    }
}
