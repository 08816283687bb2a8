/** Turns a filter tree into the parts of a request, and refuses what no request can say exactly. */
@NullMarked
package io.hcmconnect.workday.criteria;

import org.jspecify.annotations.NullMarked;
