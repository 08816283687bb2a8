/** The suite that every connector runs against its own built archive. */
@NullMarked
package io.hcmconnect.contract;

import org.jspecify.annotations.NullMarked;
