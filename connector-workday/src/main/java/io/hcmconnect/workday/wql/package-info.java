/** Workday Query Language: data sources as objects. */
@NullMarked
package io.hcmconnect.workday.wql;

import org.jspecify.annotations.NullMarked;
