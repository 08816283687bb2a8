/** The routes of the JSON API and the console's pages. */
@NullMarked
package io.hcmconnect.server.api;

import org.jspecify.annotations.NullMarked;
