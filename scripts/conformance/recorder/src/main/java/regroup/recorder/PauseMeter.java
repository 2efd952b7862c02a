package regroup.recorder;

import java.util.concurrent.TimeUnit;

/** Measures how late a sleeping thread wakes, which tells when the machine is too busy to trust. */
final class PauseMeter {
  private static final long NAP_MS = 20;

  private final Thread thread = Threads.start("pause-meter", this::measure);
  private volatile boolean stopped;
  private long longestMs;

  private void measure() throws InterruptedException {
    while (!stopped) {
      long before = System.nanoTime();
      Thread.sleep(NAP_MS);
      long slept = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - before);
      longestMs = Math.max(longestMs, slept - NAP_MS);
    }
  }

  /** Stops measuring, and returns the longest pause in milliseconds. */
  long stop() throws InterruptedException {
    stopped = true;
    thread.join();
    return longestMs;
  }
}
