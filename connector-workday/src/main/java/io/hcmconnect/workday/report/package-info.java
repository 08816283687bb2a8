/** Custom reports that are enabled as web services (RaaS). */
@NullMarked
package io.hcmconnect.workday.report;

import org.jspecify.annotations.NullMarked;
