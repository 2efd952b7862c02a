package regroup.recorder;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.Uuid;

/** A single-node KRaft broker in a child JVM, listening on loopback only. */
final class Broker implements AutoCloseable {
  static final String HOST = "127.0.0.1";

  private final Path folder = Files.createTempDirectory("regroup-broker");
  private final CoordinatorLog coordinatorLog = new CoordinatorLog();
  private final int port;
  private final Admin admin;
  private Process child;

  Broker(Map<String, String> overrides) throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    int controllerPort;
    try (ServerSocket first = listen(); ServerSocket second = listen()) {
      port = first.getLocalPort();
      controllerPort = second.getLocalPort();
    }
    String config = writeConfig(controllerPort, overrides).toString();
    Process format = java("kafka.tools.StorageTool",
        "format", "--cluster-id=" + Uuid.randomUuid(), "--config=" + config);
    String output = new String(format.getInputStream().readAllBytes());
    if (format.waitFor() != 0) {
      throw new IOException("formatting the broker's storage failed:\n" + output);
    }
    Process server = java("kafka.Kafka", config);
    Threads.start("broker-log", () -> readLog(server));
    admin = Admin.create(Map.of("bootstrap.servers", address()));
  }

  /** Listens on a free loopback port. */
  static ServerSocket listen() throws IOException {
    return new ServerSocket(0, 0, InetAddress.getByName(HOST));
  }

  int port() {
    return port;
  }

  String address() {
    return HOST + ":" + port;
  }

  Admin admin() {
    return admin;
  }

  CoordinatorLog coordinatorLog() {
    return coordinatorLog;
  }

  private Path writeConfig(int controllerPort, Map<String, String> overrides) throws IOException {
    String controller = HOST + ":" + controllerPort;
    Properties config = new Properties();
    config.put("process.roles", "broker,controller");
    config.put("node.id", "1");
    config.put("controller.quorum.voters", "1@" + controller);
    config.put("controller.listener.names", "CONTROLLER");
    config.put("listeners", "PLAINTEXT://" + address() + ",CONTROLLER://" + controller);
    config.put("log.dirs", folder.resolve("data").toString());
    config.put("log.index.size.max.bytes", "65536");
    config.put("auto.create.topics.enable", "false");
    config.put("offsets.topic.replication.factor", "1");
    config.put("offsets.topic.num.partitions", "4");
    config.putAll(overrides);
    Path file = folder.resolve("server.properties");
    try (Writer writer = Files.newBufferedWriter(file)) {
      config.store(writer, null);
    }
    return file;
  }

  private synchronized Process java(String... mainAndArgs) throws IOException {
    List<String> command = new ArrayList<>(List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch", "-XX:+UseZGC", "-XX:-ZProactive",
        "-XX:TieredStopAtLevel=1",
        "-Dlog4j2.configurationFile=classpath:broker-log4j2.properties",
        "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(mainAndArgs));
    child = new ProcessBuilder(command).redirectErrorStream(true).start();
    return child;
  }

  private void readLog(Process server) throws IOException {
    Path logs = Files.createDirectories(Path.of(System.getProperty("recorder.logs")));
    try (BufferedReader lines = server.inputReader();
        Writer copy = Files.newBufferedWriter(logs.resolve("broker.log"))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        coordinatorLog.read(line);
        copy.append(line).append('\n');
      }
    }
  }

  @Override
  public void close() {
    admin.close();
    stop();
  }

  private synchronized void stop() {
    if (child != null) {
      child.toHandle().destroyForcibly();
      child.onExit().join();
    }
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
