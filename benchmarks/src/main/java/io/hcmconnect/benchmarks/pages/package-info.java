/** Tenants that only hand out pages, which are made from real captures and schemas. */
@NullMarked
package io.hcmconnect.benchmarks.pages;

import org.jspecify.annotations.NullMarked;
