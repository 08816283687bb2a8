/** SFQL, the query language of SFAPI. */
@NullMarked
package io.hcmconnect.successfactors.sfapi.sfql;

import org.jspecify.annotations.NullMarked;
