/** The text form of filters, and the typing of their operands. */
@NullMarked
package io.hcmconnect.engine.filter;

import org.jspecify.annotations.NullMarked;
