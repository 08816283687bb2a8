/** The syntax of SFQL, SFAPI's query language. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi.sfql;

import org.jspecify.annotations.NullMarked;
