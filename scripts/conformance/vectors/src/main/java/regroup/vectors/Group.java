package regroup.vectors;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The input of one assignment, in the form that {@code regroup assign} reads. */
record Group(String assignor, Map<String, Integer> topics, List<Member> members) {

  /** One member. A generation of 0 means that it has none. */
  record Member(
      String id,
      @JsonInclude(JsonInclude.Include.NON_NULL) String instanceId,
      List<String> topics,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<Integer>> owned,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) int generation) {

    Member {
      owned = owned == null ? Map.of() : new TreeMap<>(owned);
    }

    Member owning(Map<String, List<Integer>> partitions, int inGeneration) {
      return new Member(id, instanceId, topics, partitions, inGeneration);
    }

    Member reading(List<String> subscription) {
      return new Member(id, instanceId, subscription, owned, generation);
    }
  }

  boolean serverSide() {
    return Coordinator.ASSIGNORS.containsKey(assignor);
  }
}
