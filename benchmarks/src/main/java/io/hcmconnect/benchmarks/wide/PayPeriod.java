package io.hcmconnect.benchmarks.wide;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A flow of this month's changes to {@code Employee}, among which the edits come as retroactive ones. */
record PayPeriod(Service service) implements Job {
    private static final Pattern EDITED = Pattern.compile(Tenants.EDITED_TITLE + "\\d+");

    @Override
    public Set<Way> ways() {
        return Way.WITH_FLOWS;
    }

    @Override
    public void runOn(Host host) throws Exception {
        host.runFlow();
    }

    /** Only the edits count. How many of the company's own changes have taken effect depends on the month. */
    @Override
    public long count(Site site, long rowsSent) throws IOException {
        return EDITED.matcher(Files.readString(site.output()))
                .results()
                .map(MatchResult::group)
                .distinct()
                .count();
    }

    @Override
    public String flow() {
        return """
                source:
                  connection: %s
                  object: Employee
                  select: [employeeId, jobTitle, basePay]
                  changes: {period: monthly, since: '%s'}
                map: {id: employeeId, from: change.effectiveDate, title: jobTitle, was: change.previous.jobTitle}
                target: {file: %s, format: csv}
                """.formatted(Site.CONNECTION, Watch.beforeEdits(), Site.OUTPUT);
    }
}
