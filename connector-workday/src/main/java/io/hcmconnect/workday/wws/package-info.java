/** Workday Web Services: any operation of any service, driven by the tenant's WSDL. */
@NullMarked
package io.hcmconnect.workday.wws;

import org.jspecify.annotations.NullMarked;
