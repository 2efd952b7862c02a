package regroup.vectors;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.coordinator.group.api.assignor.MemberAssignment;
import org.apache.kafka.coordinator.group.api.assignor.PartitionAssignor;
import org.apache.kafka.coordinator.group.api.assignor.SubscribedTopicDescriber;
import org.apache.kafka.coordinator.group.api.assignor.SubscriptionType;
import org.apache.kafka.coordinator.group.assignor.RangeAssignor;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;
import org.apache.kafka.coordinator.group.modern.Assignment;
import org.apache.kafka.coordinator.group.modern.GroupSpecImpl;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;

/** Calls a KIP-848 assignor as the group coordinator does. */
final class Coordinator implements SubscribedTopicDescriber {
  static final Map<String, PartitionAssignor> ASSIGNORS =
      new TreeMap<>(Map.of("uniform", new UniformAssignor(), "server-range", new RangeAssignor()));

  /** Topic ids that sort and hash in the order of the topics' names, for up to 14 topics. */
  static final IntFunction<Uuid> IDS_BY_NAME = place -> new Uuid(0, place + 2);

  private final Group group;
  private final Map<String, Uuid> ids = new HashMap<>();
  private final Map<Uuid, String> names = new HashMap<>();

  Coordinator(Group group, IntFunction<Uuid> idAtPlace) {
    this.group = group;
    for (String name : new TreeSet<>(group.topics().keySet())) {
      Uuid id = idAtPlace.apply(ids.size());
      ids.put(name, id);
      names.put(id, name);
    }
  }

  Map<String, Map<String, List<Integer>>> assign() {
    var members = new HashMap<String, MemberSubscriptionAndAssignmentImpl>();
    var owners = new HashMap<Uuid, Map<Integer, String>>();
    for (Group.Member member : group.members()) {
      MemberSubscriptionAndAssignmentImpl spec = spec(member);
      members.put(member.id(), spec);
      spec.partitions()
          .forEach(
              (topic, numbers) ->
                  numbers.forEach(
                      n ->
                          owners
                              .computeIfAbsent(topic, id -> new HashMap<>())
                              .put(n, member.id())));
    }
    boolean alike =
        group.members().stream().map(member -> Set.copyOf(member.topics())).distinct().count() == 1;
    var type = alike ? SubscriptionType.HOMOGENEOUS : SubscriptionType.HETEROGENEOUS;
    Map<String, MemberAssignment> target =
        ASSIGNORS
            .get(group.assignor())
            .assign(new GroupSpecImpl(members, type, owners), this)
            .members();

    var answer = new TreeMap<String, Map<String, List<Integer>>>();
    for (String id : members.keySet()) {
      var own = new TreeMap<String, List<Integer>>();
      target
          .getOrDefault(id, Assignment.EMPTY)
          .partitions()
          .forEach(
              (topic, numbers) -> own.put(names.get(topic), numbers.stream().sorted().toList()));
      answer.put(id, own);
    }
    return answer;
  }

  private MemberSubscriptionAndAssignmentImpl spec(Group.Member member) {
    var topics = new HashSet<Uuid>();
    member.topics().stream().filter(ids::containsKey).forEach(name -> topics.add(ids.get(name)));
    var owned = new HashMap<Uuid, Set<Integer>>();
    member
        .owned()
        .forEach(
            (name, numbers) -> {
              // The size that Java 17 gives a copy; spelt out so that a later JDK records the same
              // vectors.
              var stored = new HashSet<Integer>(Math.max(16, numbers.size() * 4 / 3 + 1));
              stored.addAll(numbers);
              owned.put(ids.get(name), stored);
            });
    return new MemberSubscriptionAndAssignmentImpl(
        Optional.empty(), Optional.ofNullable(member.instanceId()), topics, new Assignment(owned));
  }

  @Override
  public int numPartitions(Uuid topicId) {
    return group.topics().get(names.get(topicId));
  }

  @Override
  public Set<String> racksForPartition(Uuid topicId, int partition) {
    return Set.of();
  }
}
