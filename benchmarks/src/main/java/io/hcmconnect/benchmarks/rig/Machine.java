package io.hcmconnect.benchmarks.rig;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.stream.Stream;

/** The hardware and JDK that figures come from. */
public final class Machine {
    private static final String MODEL = "Model name:";

    private Machine() {}

    public static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return String.format(
                Locale.ROOT,
                "%d cores (%s), %.0f GB, %s, %s %s. Load average at the start: %.1f.",
                system.getAvailableProcessors(),
                processor(system.getArch()),
                system.getTotalMemorySize() / (double) (1L << 30),
                system.getName(),
                System.getProperty("java.vm.name"),
                System.getProperty("java.version"),
                system.getSystemLoadAverage());
    }

    /** Only Linux names the model. */
    private static String processor(String architecture) {
        try (Stream<String> lines =
                new ProcessBuilder("lscpu").start().inputReader().lines()) {
            return lines.filter(line -> line.startsWith(MODEL))
                    .map(line -> line.substring(MODEL.length()).strip() + ", " + architecture)
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException e) {
            return architecture;
        }
    }
}
