/** Counterparts for trying flows out: a REST service and an SFTP server, in the process and on loopback. */
@NullMarked
package io.hcmconnect.flows.demo;

import org.jspecify.annotations.NullMarked;
