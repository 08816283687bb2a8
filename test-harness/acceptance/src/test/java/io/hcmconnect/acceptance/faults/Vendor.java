package io.hcmconnect.acceptance.faults;

import io.hcmconnect.spi.Connector;
import io.hcmconnect.successfactors.SuccessFactorsConnector;
import io.hcmconnect.tenants.company.Company;
import io.hcmconnect.tenants.server.ServerOptions;
import io.hcmconnect.tenants.server.Tenant;
import io.hcmconnect.tenants.successfactors.SuccessFactorsTenant;
import io.hcmconnect.tenants.workday.WorkdayTenant;
import io.hcmconnect.workday.WorkdayConnector;

enum Vendor {
    WORKDAY,
    SUCCESSFACTORS;

    Tenant start(Company company, ServerOptions options) {
        return this == WORKDAY ? WorkdayTenant.start(company, options) : SuccessFactorsTenant.start(company, options);
    }

    Connector connector() {
        return this == WORKDAY ? new WorkdayConnector() : new SuccessFactorsConnector();
    }
}
