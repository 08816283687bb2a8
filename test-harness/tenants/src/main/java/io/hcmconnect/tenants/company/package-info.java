/** The one seeded, bitemporal company that both simulated tenants serve. */
@NullMarked
package io.hcmconnect.tenants.company;

import org.jspecify.annotations.NullMarked;
