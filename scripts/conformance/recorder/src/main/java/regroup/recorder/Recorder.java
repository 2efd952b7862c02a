package regroup.recorder;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Plays scenario files against a real broker and writes one recording for each. */
public final class Recorder {
  /** Runs start this far apart, so that their clients do not all wake at once. */
  private static final long STAGGER_MS = 730;
  /** A run in which the machine held the JVM up for longer than this is played again. */
  private static final long TOLERABLE_PAUSE_MS = 120;
  private static final int ATTEMPTS = 4;

  private final List<String> names = new ArrayList<>();
  private Path scenarios = Path.of("scenarios");
  private Path out = Path.of("recordings");
  private int runs = 3;
  private int parallel = 16;

  private Recorder(String[] args) {
    for (int i = 0; i < args.length; i++) {
      if (!args[i].startsWith("--")) {
        names.add(args[i]);
      } else if (i + 1 == args.length) {
        throw new IllegalArgumentException(args[i] + " needs a value");
      } else {
        option(args[i], args[++i]);
      }
    }
  }

  /** See record.sh for the arguments. */
  public static void main(String[] args) {
    int status = 0;
    try {
      new Recorder(args).recordAll();
    } catch (IllegalArgumentException e) {
      System.err.println("record: " + e.getMessage());
      status = 2;
    } catch (Exception e) {
      e.printStackTrace();
      status = 1;
    }
    // Crashed clients are abandoned, not closed, and would keep the JVM alive.
    System.exit(status);
  }

  private void option(String name, String value) {
    switch (name) {
      case "--scenarios" -> scenarios = Path.of(value);
      case "--out" -> out = Path.of(value);
      case "--runs" -> runs = positive(name, value);
      case "--parallel" -> parallel = positive(name, value);
      default -> throw new IllegalArgumentException("unknown option " + name);
    }
  }

  private static int positive(String name, String value) {
    if (!value.matches("[1-9][0-9]{0,2}")) {
      throw new IllegalArgumentException(name + " takes a number from 1 to 999, not " + value);
    }
    return Integer.parseInt(value);
  }

  private void recordAll() throws Exception {
    Map<Map<String, String>, List<Script>> byBroker = new LinkedHashMap<>();
    for (Path file : files()) {
      Script script = Script.read(file);
      byBroker.computeIfAbsent(script.brokerConfig(), config -> new ArrayList<>()).add(script);
    }
    Files.createDirectories(out);
    for (var entry : byBroker.entrySet()) {
      System.out.println("starting a broker with " + entry.getKey());
      try (Broker broker = new Broker(entry.getKey())) {
        broker.awaitReady();
        new Run(broker, Script.warmUp()).play();
        record(broker, entry.getValue());
      }
    }
  }

  private List<Path> files() throws IOException {
    if (!names.isEmpty()) {
      return names.stream().map(name -> scenarios.resolve(name + ".json")).toList();
    }
    try (Stream<Path> all = Files.list(scenarios)) {
      return all.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }

  private void record(Broker broker, List<Script> scripts) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(parallel);
    Map<Script, List<Future<ObjectNode>>> results = new LinkedHashMap<>();
    for (Script script : scripts) {
      results.put(script, new ArrayList<>());
      for (int i = 0; i < runs; i++) {
        results.get(script).add(pool.submit(() -> playUndisturbed(broker, script)));
        Thread.sleep(STAGGER_MS);
      }
    }
    for (var entry : results.entrySet()) {
      List<ObjectNode> played = new ArrayList<>();
      for (Future<ObjectNode> run : entry.getValue()) {
        played.add(run.get());
      }
      Path file = out.resolve(entry.getKey().name() + ".json");
      Files.writeString(file, Recording.format(entry.getKey(), played));
      System.out.println("recorded " + entry.getKey().name());
    }
    pool.shutdown();
  }

  private static ObjectNode playUndisturbed(Broker broker, Script script) throws Exception {
    for (int attempt = 1; ; attempt++) {
      ObjectNode run = new Run(broker, script).play();
      long pause = run.get("longestPauseMs").asLong();
      if (pause <= TOLERABLE_PAUSE_MS) {
        return run;
      }
      System.out.println(script.name() + ": the machine paused for " + pause + " ms");
      if (attempt == ATTEMPTS) {
        throw new IllegalStateException("the machine is too busy to record " + script.name());
      }
    }
  }
}
