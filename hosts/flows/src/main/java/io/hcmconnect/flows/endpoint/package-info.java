/** What a flow reaches besides connectors: HTTP services, SFTP servers and local folders. */
@NullMarked
package io.hcmconnect.flows.endpoint;

import org.jspecify.annotations.NullMarked;
