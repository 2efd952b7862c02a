package regroup.vectors;

import java.util.Arrays;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.common.Cluster;

/**
 * Times Kafka's cooperative-sticky assignor alone, on metadata and subscriptions that are already
 * decoded.
 */
final class Timing {
  private static final int WARM_UP = 100;
  private static final int RUNS = 51;

  private Timing() {}

  /** One call's milliseconds: the median on the clock, a space, and the mean on all processors. */
  static String measure(Group group) {
    Cluster cluster = Leader.cluster(group);
    GroupSubscription subscriptions = Leader.subscriptions(group);
    Runnable call = () -> new CooperativeStickyAssignor().assign(cluster, subscriptions);
    for (int run = 0; run < WARM_UP; run++) {
      call.run();
    }
    long[] nanos = new long[RUNS];
    long before = processorNanos();
    for (int run = 0; run < RUNS; run++) {
      long start = System.nanoTime();
      call.run();
      nanos[run] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return nanos[RUNS / 2] / 1e6 + " " + (processorNanos() - before) / 1e6 / RUNS;
  }

  private static long processorNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
  }
}
