package regroup.vectors;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;

/**
 * The order of a HashSet of integers as it changes. Each toggle adds a key or, if it is there,
 * removes it, and {@code want} has the {@link List#hashCode} of the iteration order after every
 * tenth.
 */
record SetVector(List<Integer> toggles, List<Integer> want) {

  /** Keys are multiples of a stride, so that they crowd into few bins and those become trees. */
  static SetVector ask(long seed) {
    var random = new Random(seed);
    int stride = 8 << seed % 5;
    int span = 20 + 20 * (int) (seed % 7);
    var vector = new SetVector(new ArrayList<>(), new ArrayList<>());
    var set = new HashSet<Integer>();
    while (vector.toggles.size() < 300) {
      int key = stride * (random.nextInt(span) - span / 2);
      if (!set.remove(key)) {
        set.add(key);
      }
      vector.toggles.add(key);
      if (vector.toggles.size() % 10 == 0) {
        vector.want.add(new ArrayList<>(set).hashCode());
      }
    }
    return vector;
  }
}
