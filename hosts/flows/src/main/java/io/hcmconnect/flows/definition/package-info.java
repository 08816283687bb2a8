/** What a flow file says, and where it says it. */
@NullMarked
package io.hcmconnect.flows.definition;

import org.jspecify.annotations.NullMarked;
