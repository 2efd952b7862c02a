package regroup.recorder;

/** Starts the recorder's background threads. */
final class Threads {
  /** Work that may fail. */
  interface Job {
    void run() throws Exception;
  }

  private Threads() {}

  /** Starts a thread whose failure ends the recorder, since its recording could not be trusted. */
  static Thread start(String name, Job job) {
    Thread thread = new Thread(() -> {
      try {
        job.run();
      } catch (Exception e) {
        e.printStackTrace();
        System.exit(1);
      }
    }, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
