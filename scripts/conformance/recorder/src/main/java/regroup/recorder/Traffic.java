package regroup.recorder;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** One producer of a scenario. */
final class Traffic {
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final KafkaProducer<String, byte[]> producer;
  private final String topic;
  private final byte[] value;
  private ScheduledFuture<?> steady;

  Traffic(JsonNode spec, String address, Journal journal) {
    Map<String, Object> properties = new HashMap<>(Script.config(spec.path("config")));
    properties.put("bootstrap.servers", address);
    properties.put("metric.reporters", "");
    String partitioner = spec.path("partitioner").asText("sticky");
    if (partitioner.equals("roundrobin")) {
      properties.put("partitioner.class", RoundRobinPartitioner.class);
    } else if (!partitioner.equals("sticky")) {
      throw new IllegalArgumentException("this Kafka has no partitioner " + partitioner);
    }
    producer = new KafkaProducer<>(properties, new StringSerializer(), new ByteArraySerializer());
    topic = journal.onBroker(spec.path("topic").asText());
    value = new byte[spec.path("recordBytes").asInt(100)];
    producer.partitionsFor(topic);
  }

  /** Sends one record now, and then evenly at this rate. */
  void setRate(double perSecond) {
    if (steady != null) {
      steady.cancel(false);
    }
    if (perSecond > 0) {
      steady = timer.scheduleAtFixedRate(
          () -> send(1, null), 0, Math.round(1e9 / perSecond), TimeUnit.NANOSECONDS);
    }
  }

  void send(long count, String key) {
    for (long i = 0; i < count; i++) {
      producer.send(new ProducerRecord<>(topic, key, value));
    }
  }

  void end() {
    timer.shutdown();
    producer.close();
  }
}
