/** A tenant's WSDLs and XSDs: reading them, keeping them, and writing XML that fits them. */
@NullMarked
package io.hcmconnect.workday.schema;

import org.jspecify.annotations.NullMarked;
