/** The Workday connector, and its client for plain Java programs. */
@NullMarked
package io.hcmconnect.workday;

import org.jspecify.annotations.NullMarked;
