/** The connector for SAP SuccessFactors, and its plain client. */
@NullMarked
package io.hcmconnect.successfactors;

import org.jspecify.annotations.NullMarked;
