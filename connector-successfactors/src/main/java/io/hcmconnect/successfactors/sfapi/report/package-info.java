/** Ad hoc reports, which run as jobs and arrive as CSV. */
@NullMarked
package io.hcmconnect.successfactors.sfapi.report;

import org.jspecify.annotations.NullMarked;
