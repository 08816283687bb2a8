package io.hcmconnect.benchmarks.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Has a JVM that stays warm time itself, once for each line of its input. */
public final class Orders {
    /** Carries out an order, and gives the seconds that it took. */
    @FunctionalInterface
    public interface Work {
        double time(String order) throws Exception;
    }

    private Orders() {}

    /** In the suite: sends an order, and waits for the seconds. */
    public static double give(Server jvm, Object order) throws IOException, InterruptedException {
        jvm.tell(order.toString());
        return Double.parseDouble(jvm.await("^took (\\S+)$"));
    }

    /** In the contender: returns when its input ends. */
    public static void serve(Work work) throws Exception {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            System.out.println("took " + work.time(order));
        }
    }
}
