/** Ad hoc reports, which run as jobs and give CSV. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi.report;

import org.jspecify.annotations.NullMarked;
