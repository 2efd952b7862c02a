package regroup.recorder;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ConsumerAwareMessageListener;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.listener.ContainerProperties;

/** A Spring Kafka listener container, which is how a consumer with concurrency is played. */
final class SpringContainer implements Client {
  private final ConcurrentMessageListenerContainer<byte[], byte[]> container;
  private final Application application;

  SpringContainer(Map<String, Object> properties, List<String> topics, String commitMode,
      int concurrency, Application application) {
    this.application = application;
    ContainerProperties options = new ContainerProperties(topics.toArray(String[]::new));
    options.setClientId(properties.get("client.id").toString());
    ContainerProperties.AckMode ackMode = switch (commitMode) {
      case "auto", "batch" -> ContainerProperties.AckMode.BATCH;
      case "record" -> ContainerProperties.AckMode.RECORD;
      default -> throw new IllegalArgumentException("Spring has no commit mode " + commitMode);
    };
    options.setAckMode(ackMode);
    options.setMessageListener((ConsumerAwareMessageListener<byte[], byte[]>) this::handle);
    options.setConsumerRebalanceListener(new Callbacks());
    container = new ConcurrentMessageListenerContainer<>(
        new DefaultKafkaConsumerFactory<byte[], byte[]>(properties), options);
    container.setConcurrency(concurrency);
    container.start();
  }

  @Override
  public void close() throws InterruptedException {
    CountDownLatch stopped = new CountDownLatch(1);
    container.stop(stopped::countDown);
    stopped.await();
  }

  private void handle(ConsumerRecord<byte[], byte[]> record, Consumer<?, ?> consumer) {
    try {
      application.handle(clientId(consumer), record);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The id that Spring gave the consumer, which only its metrics reveal. */
  private static String clientId(Consumer<?, ?> consumer) {
    return consumer.metrics().keySet().iterator().next().tags().get("client-id");
  }

  private final class Callbacks implements ConsumerAwareRebalanceListener {
    @Override
    public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> given) {
      application.noteCallback("assigned", clientId(consumer), given);
    }

    @Override
    public void onPartitionsRevokedBeforeCommit(
        Consumer<?, ?> consumer, Collection<TopicPartition> taken) {
      application.noteCallback("revoked", clientId(consumer), taken);
    }

    @Override
    public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> taken) {
      application.noteCallback("lost", clientId(consumer), taken);
    }
  }
}
