package regroup.vectors;

import java.nio.charset.StandardCharsets;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;

/** The partition to which the Java producer sends a key. */
record KeyVector(String key, int partitions, int want, String kafka) {

  KeyVector askAgain() {
    int partition =
        BuiltInPartitioner.partitionForKey(key.getBytes(StandardCharsets.UTF_8), partitions);
    return new KeyVector(key, partitions, partition, Vector.KAFKA);
  }
}
