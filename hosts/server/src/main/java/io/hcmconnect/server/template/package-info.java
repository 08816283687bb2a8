/** The flows that a builder can start from, and what they need of a folder. */
@NullMarked
package io.hcmconnect.server.template;

import org.jspecify.annotations.NullMarked;
