/** Connection files. */
@NullMarked
package io.hcmconnect.engine.connection;

import org.jspecify.annotations.NullMarked;
