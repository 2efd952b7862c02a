package regroup.vectors;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A seeded life of one group, in which each of Kafka's answers is what the members own at the next
 * step.
 */
final class History {
  private static final List<String> TOPICS =
      List.of("orders", "Clicks", "audit.log", "t10", "t2", "user-events", "Aa", "BB");

  /** The last two sort one way in UTF-8 and the other in UTF-16. */
  private static final List<String> WIDE = List.of("é", "소비자", "😀", "Ａ");

  private final Random random;
  private final String name;
  private final String assignor;
  private final boolean serverSide;
  private final int scale;
  private final int idStyle;
  private final boolean alike;
  private final Map<String, Integer> topics = new TreeMap<>();
  private final List<Group.Member> members = new ArrayList<>();
  private final List<Group.Member> away = new ArrayList<>();
  private int joined;
  private int generation;

  /** The scale bounds the first number of members, and half of a topic's partitions. */
  History(String assignor, long seed, int scale) {
    this.name = assignor + "/seed" + seed;
    this.random = new Random(new SplittableRandom(name.hashCode()).nextLong());
    this.assignor = assignor;
    this.serverSide = Coordinator.ASSIGNORS.containsKey(assignor);
    this.scale = scale;
    this.idStyle = random.nextInt(5);
    this.alike = random.nextInt(5) < 2;
  }

  void play(int steps, Consumer<Vector> out) {
    for (String topic : someOf(TOPICS, 5)) {
      topics.put(topic, 1 + random.nextInt(2 * scale));
    }
    repeat(scale, this::join);
    for (int step = 0; step < steps; step++) {
      Collections.shuffle(members, random);
      var group = new Group(assignor, new TreeMap<>(topics), List.copyOf(members));
      Vector vector = Vector.ask(name + "-" + step, group);
      out.accept(vector);
      if (vector.want() == null) {
        return;
      }
      generation++;
      members.replaceAll(member -> member.owning(vector.want().get(member.id()), generation));
      repeat(3, this::change);
    }
  }

  private void change() {
    int someone = random.nextInt(members.size());
    switch (random.nextInt(serverSide ? 5 : 8)) {
      case 0 -> repeat(Math.max(1, scale / 2), this::join);
      case 1 -> repeat(3, this::leave);
      case 2 -> topics.merge(anyTopic(), 1 + random.nextInt(scale), Integer::sum);
      case 3 -> members.set(someone, members.get(someone).reading(subscription()));
      case 4 -> changeOddly(someone);
      case 5 -> repeat(3, () -> claimAtRandom(random.nextInt(members.size())));
      default -> {
        members.addAll(away);
        away.clear();
      }
    }
  }

  private void join() {
    String id = newId(joined++);
    members.add(
        new Group.Member(
            id, random.nextInt(5) == 0 ? wide() + joined : null, subscription(), null, 0));
  }

  private void leave() {
    if (members.size() > 1) {
      away.add(members.remove(random.nextInt(members.size())));
    }
  }

  private void changeOddly(int someone) {
    Group.Member member = members.get(someone);
    switch (random.nextInt(4)) {
      case 0 -> members.set(someone, member.reading(List.of()));
      case 1 -> members.set(someone, member.reading(List.of(anyTopic(), "missing")));
      case 2 ->
          members.replaceAll(
              each -> each.reading(List.of(topics.keySet().iterator().next(), "missing")));
      default -> members.set(someone, member.owning(member.owned(), 0));
    }
  }

  private void claimAtRandom(int someone) {
    String topic = anyTopic();
    var owned = new TreeMap<>(members.get(someone).owned());
    owned.put(
        topic,
        IntStream.range(0, topics.get(topic)).filter(n -> random.nextInt(3) == 0).boxed().toList());
    if (random.nextInt(5) == 0) {
      owned.put("deleted", List.of(0, 1));
    }
    members.set(
        someone, members.get(someone).owning(owned, Math.max(0, generation - random.nextInt(3))));
  }

  private String newId(int serial) {
    return switch (idStyle) {
      case 0 -> "c" + serial;
      case 1 -> "consumer-" + serial + "-" + new UUID(random.nextLong(), random.nextLong());
      case 2 -> wide() + wide() + serial;
      // "Aa" and "BB" hash alike, so these ids fall into two heaps of equal hashes.
      case 3 ->
          serial % 2 + Integer.toBinaryString(256 + serial).replace("0", "Aa").replace("1", "BB");
      default -> crowdedId(serial);
    };
  }

  /** Ids with different hashes that share one bin of a table of 64. */
  private static String crowdedId(int serial) {
    for (int n = 0; ; n++) {
      String id = "m" + serial + "." + n;
      if (((id.hashCode() ^ id.hashCode() >>> 16) & 63) == 0) {
        return id;
      }
    }
  }

  private List<String> subscription() {
    List<String> all = List.copyOf(topics.keySet());
    return someOf(all, alike ? 0 : all.size());
  }

  /** Up to {@code most} of the names, or all for 0, in a random order. */
  private List<String> someOf(List<String> names, int most) {
    var shuffled = new ArrayList<>(names);
    Collections.shuffle(shuffled, random);
    return most == 0 ? shuffled : shuffled.subList(0, 1 + random.nextInt(most));
  }

  private String anyTopic() {
    return List.copyOf(topics.keySet()).get(random.nextInt(topics.size()));
  }

  private String wide() {
    return WIDE.get(random.nextInt(WIDE.size()));
  }

  private void repeat(int most, Runnable action) {
    for (int times = 1 + random.nextInt(most); times > 0; times--) {
      action.run();
    }
  }
}
