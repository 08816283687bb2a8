/** One tenant under one account: settings, addresses, sign-in and faults. */
@NullMarked
package io.hcmconnect.workday.session;

import org.jspecify.annotations.NullMarked;
