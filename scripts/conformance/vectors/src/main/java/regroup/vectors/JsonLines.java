package regroup.vectors;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Files of one JSON value a line, compressed if their name ends in {@code .gz}. */
final class JsonLines {
  private static final ObjectMapper JSON = new ObjectMapper();

  private JsonLines() {}

  static <T> List<T> read(Path path, Class<T> type) throws IOException {
    try (InputStream file = Files.newInputStream(path);
        InputStream in = compressed(path) ? new GZIPInputStream(file) : file;
        MappingIterator<T> values = JSON.readerFor(type).readValues(in)) {
      return values.readAll();
    }
  }

  static void write(Path path, List<?> values) throws IOException {
    try (OutputStream file = Files.newOutputStream(path);
        OutputStream out = compressed(path) ? new GZIPOutputStream(file) : file) {
      for (Object value : values) {
        out.write((JSON.writeValueAsString(value) + "\n").getBytes(StandardCharsets.UTF_8));
      }
    }
  }

  private static boolean compressed(Path path) {
    return path.toString().endsWith(".gz");
  }
}
