package regroup.vectors;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;

/** Records what Kafka's own classes answer, for the Go tests to match. */
public final class Main {
  private static final String USAGE =
      """
      usage: vectors.sh                    record the project's vectors again
             vectors.sh ask FILE           put Kafka's answers into FILE, a list of vectors
             vectors.sh random SEEDS FILE  write SEEDS random histories for each assignor to FILE
             vectors.sh time FILE          time cooperative-sticky on the input in FILE""";

  private Main() {}

  /** Takes the project's root and then the arguments of the usage. */
  public static void main(String[] args) throws IOException {
    if (args.length == 1) {
      recordAll(Path.of(args[0], "core"));
    } else if (args.length == 4 && args[1].equals("random") && args[2].matches("[0-9]{1,6}")) {
      recordRandom(Integer.parseInt(args[2]), Path.of(args[3]));
    } else if (args.length == 3 && args[1].equals("ask")) {
      askAgain(Path.of(args[2]));
    } else if (args.length == 3 && args[1].equals("time")) {
      System.out.println(Timing.measure(JsonLines.read(Path.of(args[2]), Group.class).get(0)));
    } else {
      System.err.println(USAGE);
      System.exit(2);
    }
  }

  private static void recordAll(Path core) throws IOException {
    Path assign = core.resolve("assign/testdata");
    askAgain(assign.resolve("classic.jsonl.gz"));
    askAgain(assign.resolve("hard.jsonl"));
    write(assign.resolve("odd.jsonl.gz"), histories(Leader.ASSIGNORS.keySet(), 25));
    write(assign.resolve("server.jsonl.gz"), histories(Coordinator.ASSIGNORS.keySet(), 25));
    write(
        core.resolve("assign/internal/java/testdata/sets.jsonl"),
        LongStream.range(0, 20).mapToObj(SetVector::ask).toList());

    Path keys = core.resolve("partition/testdata/keys.jsonl");
    List<KeyVector> before = JsonLines.read(keys, KeyVector.class);
    before.stream()
        .filter(old -> old.askAgain().want() != old.want())
        .forEach(old -> System.out.println("changed: key " + old.key()));
    write(keys, before.stream().map(KeyVector::askAgain).toList());
  }

  private static void recordRandom(int seeds, Path path) throws IOException {
    var assignors = new ArrayList<>(Leader.ASSIGNORS.keySet());
    assignors.addAll(Coordinator.ASSIGNORS.keySet());
    write(path, histories(assignors, seeds));
  }

  /** Keeps a file's inputs and replaces its answers. */
  private static void askAgain(Path path) throws IOException {
    var vectors = new ArrayList<Vector>();
    for (Vector old : JsonLines.read(path, Vector.class)) {
      Vector vector = Vector.ask(old.name(), old.input());
      if (!Objects.equals(vector.want(), old.want())) {
        System.out.println("changed: " + old.name());
      }
      vectors.add(vector);
    }
    write(path, vectors);
  }

  private static List<Vector> histories(Collection<String> assignors, int seeds) {
    var vectors = new ArrayList<Vector>();
    for (String assignor : assignors) {
      for (int seed = 0; seed < seeds; seed++) {
        int scale = seed % 25 == 24 ? 60 : 4 + seed % 4 * 4;
        new History(assignor, seed, scale).play(6, vectors::add);
      }
    }
    return vectors;
  }

  private static void write(Path path, List<?> vectors) throws IOException {
    JsonLines.write(path, vectors);
    System.out.println(path + ": " + vectors.size() + " vectors");
  }
}
