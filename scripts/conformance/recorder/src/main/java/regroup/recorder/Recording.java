package regroup.recorder;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.StringJoiner;
import org.apache.kafka.common.utils.internals.AppInfoParser;

/** The text of a recording: JSON with one event on each line, so that it reads well as a diff. */
final class Recording {
  private Recording() {}

  static String format(Script script, List<ObjectNode> runs) {
    StringJoiner all = new StringJoiner(",\n");
    for (ObjectNode run : runs) {
      StringJoiner events = new StringJoiner(",\n  ");
      for (JsonNode event : run.get("events")) {
        events.add(event.toString());
      }
      all.add("{\"longestPauseMs\":%s,\"events\":[\n  %s],\n \"end\":%s}"
          .formatted(run.get("longestPauseMs"), events, run.get("end")));
    }
    return "{\"kafka\":\"%s\",\"scenarioSha256\":\"%s\",\"runs\":[\n%s\n]}\n"
        .formatted(AppInfoParser.getVersion(), script.sha256(), all);
  }
}
