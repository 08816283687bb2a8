/** A simulated Workday tenant: web services, reports, WQL and OAuth. */
@NullMarked
package io.hcmconnect.tenants.workday;

import org.jspecify.annotations.NullMarked;
