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

  static double medianMillis(Group group) {
    Cluster cluster = Leader.cluster(group);
    GroupSubscription subscriptions = Leader.subscriptions(group);
    long[] nanos = new long[WARM_UP + RUNS];
    for (int run = 0; run < nanos.length; run++) {
      long start = System.nanoTime();
      int answered =
          new CooperativeStickyAssignor().assign(cluster, subscriptions).groupAssignment().size();
      nanos[run] = System.nanoTime() - start;
      if (answered != group.members().size()) {
        throw new IllegalStateException("only " + answered + " members were answered");
      }
    }
    Arrays.sort(nanos, WARM_UP, nanos.length);
    return nanos[WARM_UP + RUNS / 2] / 1e6;
  }
}
