/** A connector for an imaginary service that keeps door badges. */
@NullMarked
package com.example.badges;

import org.jspecify.annotations.NullMarked;
