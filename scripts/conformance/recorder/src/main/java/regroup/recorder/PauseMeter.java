package regroup.recorder;

import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;

/**
 * Tells when the machine was too busy to trust, by napping and asking the coordinator a question in
 * turn. Whatever that takes beyond the nap is a pause of this JVM or of the broker.
 */
final class PauseMeter {
  /** A longer pause spoils the runs that are under way. */
  static final long TOLERABLE_MS = 200;

  private static final long NAP_MS = 100;
  private static final long CALM_NANOS = TimeUnit.SECONDS.toNanos(10);
  private static final int PATIENCE_SECONDS = 60;

  /** Milliseconds of each pause, by the System.nanoTime() at which it ended. */
  private final NavigableMap<Long, Long> pauses = new ConcurrentSkipListMap<>();
  private final Admin admin;
  private final Thread thread;
  private volatile boolean stopped;

  /** Returns once the coordinator answers, which at first takes the creation of its topic. */
  PauseMeter(String address) throws InterruptedException, ExecutionException {
    admin = Admin.create(Map.of("bootstrap.servers", address));
    ask();
    thread = Threads.start("pause-meter", this::measure);
  }

  private void ask() throws InterruptedException, ExecutionException {
    admin.listConsumerGroupOffsets("pause-meter").all().get();
  }

  private void measure() throws InterruptedException, ExecutionException {
    while (!stopped) {
      long before = System.nanoTime();
      Thread.sleep(NAP_MS);
      ask();
      long after = System.nanoTime();
      pauses.put(after, TimeUnit.NANOSECONDS.toMillis(after - before) - NAP_MS);
    }
  }

  long longestMsSince(long nanoTime) {
    return pauses.tailMap(nanoTime).values().stream().max(Long::compare).orElse(0L);
  }

  /** Waits, within reason, until there has been no pause for a while. */
  void awaitCalm() throws InterruptedException {
    for (int waited = 0; waited < PATIENCE_SECONDS; waited++) {
      if (longestMsSince(System.nanoTime() - CALM_NANOS) <= TOLERABLE_MS) {
        return;
      }
      Thread.sleep(1000);
    }
  }

  void stop() throws InterruptedException {
    stopped = true;
    thread.join();
    admin.close();
  }
}
