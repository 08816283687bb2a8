package io.hcmconnect.benchmarks.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.samples.Samples;
import java.io.ByteArrayOutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A captured record, some of whose values depend on the number of its copy. */
record Template(List<IntFunction<byte[]>> parts) {
    private static final class Fixed implements IntFunction<byte[]> {
        private final String text;
        private final byte[] bytes;

        Fixed(String text) {
            this.text = text;
            this.bytes = text.getBytes(UTF_8);
        }

        @Override
        public byte[] apply(int copy) {
            return bytes;
        }
    }

    /** One for each such element of a sample, without the indentation that its owner added, nor what is unwanted. */
    static List<Template> of(String sample, String element, String unwanted) {
        String xml = new String(Samples.bytes(sample), UTF_8)
                .replaceAll("\\s*\\n\\s*(?=<)", "")
                .replaceAll(unwanted, "");
        return Pattern.compile("<%1$s>.*?</%1$s>".formatted(element), Pattern.DOTALL)
                .matcher(xml)
                .results()
                .map(record -> new Template(List.of(new Fixed(record.group()))))
                .toList();
    }

    /** @param variation takes a match, and gives its value in each copy */
    Template vary(String regex, Function<String, IntFunction<String>> variation) {
        List<IntFunction<byte[]>> split = new ArrayList<>();
        for (IntFunction<byte[]> part : parts) {
            if (part instanceof Fixed fixed) {
                Matcher match = Pattern.compile(regex).matcher(fixed.text);
                int from = 0;
                while (match.find()) {
                    IntFunction<String> value = variation.apply(match.group());
                    split.add(new Fixed(fixed.text.substring(from, match.start())));
                    split.add(copy -> value.apply(copy).getBytes(UTF_8));
                    from = match.end();
                }
                split.add(new Fixed(fixed.text.substring(from)));
            } else {
                split.add(part);
            }
        }
        if (split.size() == parts.size()) {
            throw new IllegalArgumentException("The capture holds no " + regex);
        }
        return new Template(split);
    }

    void write(int copy, ByteArrayOutputStream out) {
        parts.forEach(part -> out.writeBytes(part.apply(copy)));
    }

    /** 32 hexadecimal digits, which no two copies share. */
    static IntFunction<String> guid(String original) {
        HexFormat hex = HexFormat.of();
        return copy -> {
            SplittableRandom random = new SplittableRandom(31L * copy + original.hashCode());
            return hex.toHexDigits(random.nextLong()) + hex.toHexDigits(random.nextInt()) + hex.toHexDigits(copy);
        };
    }

    static IntFunction<String> numbered(String original) {
        return copy -> original + copy;
    }

    /** Up to ten years earlier. */
    static IntFunction<String> date(String original) {
        LocalDate date = LocalDate.parse(original);
        return copy -> date.minusDays(copy * 7919L % 3650).toString();
    }
}
