package regroup.vectors;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/**
 * One call of an assignor, with Kafka's answer in {@code want} or else with how it failed. For a
 * server-side assignor, {@code wantWithRandomIds} is its answer when the topic ids are random, as a
 * broker's are.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Vector(
    String name,
    String kafka,
    Group input,
    Map<String, Map<String, List<Integer>>> want,
    Map<String, Map<String, List<Integer>>> wantWithRandomIds,
    String failure) {

  static final String KAFKA = AppInfoParser.getVersion();

  static Vector ask(String name, Group input) {
    if (input.serverSide()) {
      var random = new Random(name.hashCode());
      return new Vector(
          name,
          KAFKA,
          input,
          new Coordinator(input, Coordinator.IDS_BY_NAME).assign(),
          new Coordinator(input, place -> new Uuid(random.nextLong(), random.nextLong())).assign(),
          null);
    }
    try {
      return new Vector(name, KAFKA, input, Leader.assign(input), null, null);
    } catch (Leader.Stuck e) {
      return new Vector(name, KAFKA, input, null, null, "did not return");
    } catch (NullPointerException | IllegalStateException e) {
      return new Vector(name, KAFKA, input, null, null, e.getClass().getSimpleName());
    }
  }
}
