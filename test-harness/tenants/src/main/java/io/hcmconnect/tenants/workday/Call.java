package io.hcmconnect.tenants.workday;

import io.hcmconnect.tenants.company.Company;
import java.time.Instant;

/** A request that has passed sign-in and the schema check. */
record Call(Part request, Version version, Company company, Quirks quirks, Instant now, boolean validateOnly) {}
