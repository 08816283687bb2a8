/** What SFAPI entities declare, and how statements are checked and run against flat ones. */
@NullMarked
package io.hcmconnect.tenants.successfactors.sfapi.entity;

import org.jspecify.annotations.NullMarked;
