package regroup.vectors;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Assignment;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.clients.consumer.RoundRobinAssignor;
import org.apache.kafka.clients.consumer.StickyAssignor;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/** Calls a classic assignor as the leader of a group does. */
final class Leader {
  static final Map<String, Supplier<ConsumerPartitionAssignor>> ASSIGNORS =
      new TreeMap<>(
          Map.of(
              "range", RangeAssignor::new,
              "roundrobin", RoundRobinAssignor::new,
              "sticky", TimedSticky::new,
              "cooperative-sticky", TimedCooperativeSticky::new));

  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private Leader() {}

  static Map<String, Map<String, List<Integer>>> assign(Group group) {
    var answer = new TreeMap<String, Map<String, List<Integer>>>();
    var assignments =
        ASSIGNORS.get(group.assignor()).get().assign(cluster(group), subscriptions(group));
    assignments
        .groupAssignment()
        .forEach(
            (id, assignment) -> {
              var own = new TreeMap<String, List<Integer>>();
              for (TopicPartition partition : assignment.partitions()) {
                own.computeIfAbsent(partition.topic(), topic -> new ArrayList<>())
                    .add(partition.partition());
              }
              own.values().forEach(numbers -> numbers.sort(null));
              answer.put(id, own);
            });
    return answer;
  }

  static Cluster cluster(Group group) {
    Node[] nodes = {new Node(0, "localhost", 9092)};
    var partitions = new ArrayList<PartitionInfo>();
    group
        .topics()
        .forEach(
            (topic, count) -> {
              for (int n = 0; n < count; n++) {
                partitions.add(new PartitionInfo(topic, n, nodes[0], nodes, nodes));
              }
            });
    return new Cluster("vectors", List.of(nodes), partitions, Set.of(), Set.of());
  }

  static GroupSubscription subscriptions(Group group) {
    // As in the consumer: a HashMap of the default size, filled in the order of the JoinGroup
    // response.
    var subscriptions = new HashMap<String, Subscription>();
    for (Group.Member member : group.members()) {
      subscriptions.put(member.id(), subscription(group.assignor(), member));
    }
    return new GroupSubscription(subscriptions);
  }

  @SuppressWarnings("removal") // There is no other way to tell an assignor its generation.
  private static Subscription subscription(String assignor, Group.Member member) {
    var owned = new ArrayList<TopicPartition>();
    member
        .owned()
        .forEach((topic, numbers) -> numbers.forEach(n -> owned.add(new TopicPartition(topic, n))));
    int generation = member.generation() > 0 ? member.generation() : -1;
    Optional<String> instance = Optional.ofNullable(member.instanceId());

    ConsumerPartitionAssignor own = ASSIGNORS.get(assignor).get();
    if (generation > 0 || !owned.isEmpty()) {
      own.onAssignment(
          new Assignment(owned), new ConsumerGroupMetadata("g", generation, member.id(), instance));
    }
    ByteBuffer userData = own.subscriptionUserData(new HashSet<>(member.topics()));
    var subscription =
        new Subscription(member.topics(), userData, owned, generation, Optional.empty());
    subscription.setGroupInstanceId(instance);
    return subscription;
  }

  /** Thrown out of an assignor that has run out of time. */
  static final class Stuck extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** The sticky search can cycle and cannot be interrupted, but it looks topics up as it goes. */
  private static final class TimedTopics extends HashMap<String, List<PartitionInfo>> {
    private static final long serialVersionUID = 1L;
    private final long start = System.nanoTime();

    TimedTopics(Map<String, List<PartitionInfo>> topics) {
      super(topics);
    }

    @Override
    public List<PartitionInfo> get(Object topic) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new Stuck();
      }
      return super.get(topic);
    }
  }

  private static final class TimedSticky extends StickyAssignor {
    @Override
    public Map<String, List<TopicPartition>> assignPartitions(
        Map<String, List<PartitionInfo>> topics, Map<String, Subscription> subscriptions) {
      return super.assignPartitions(new TimedTopics(topics), subscriptions);
    }
  }

  private static final class TimedCooperativeSticky extends CooperativeStickyAssignor {
    @Override
    public Map<String, List<TopicPartition>> assignPartitions(
        Map<String, List<PartitionInfo>> topics, Map<String, Subscription> subscriptions) {
      return super.assignPartitions(new TimedTopics(topics), subscriptions);
    }
  }
}
