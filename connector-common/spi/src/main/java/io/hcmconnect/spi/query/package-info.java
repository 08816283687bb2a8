/** Queries, filter trees and plans. */
@NullMarked
package io.hcmconnect.spi.query;

import org.jspecify.annotations.NullMarked;
