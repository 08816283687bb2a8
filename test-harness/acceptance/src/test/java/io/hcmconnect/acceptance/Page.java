package io.hcmconnect.acceptance;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README, the changelog, or a page of the docs. */
record Page(Path file, String text) {
    private static final Pattern FENCED = Pattern.compile("(?ms)^ *```(\\w*)\n(.*?)^ *```$");
    private static final Pattern HERE_DOCUMENT_OR_LINE =
            Pattern.compile("(?m)^[^#\\n].*<<'(\\w+)'\n(?s:.*?)^\\1$|^ *+(?!#)(?: #.*|'[^']*'|\"[^\"]*\"|\\\\\n|.)++");
    private static final Pattern LINK = Pattern.compile("]\\(([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)");

    /** A fenced block. */
    record Block(String language, String text) {
        boolean isShell() {
            return List.of("sh", "bash", "shell", "console").contains(language);
        }

        /** Each with its continued or quoted lines, or its here-document. */
        List<String> commands() {
            return HERE_DOCUMENT_OR_LINE
                    .matcher(text)
                    .results()
                    .map(found -> found.group().strip())
                    .toList();
        }
    }

    static Page of(Path file) {
        try {
            return new Page(file, Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Page> all() throws IOException {
        try (Stream<Path> docs = Files.walk(Built.ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of("README.md", "CHANGELOG.md").map(Built.ROOT::resolve), docs.sorted())
                    .filter(file -> file.toString().endsWith(".md"))
                    .map(Page::of)
                    .toList();
        }
    }

    String name() {
        return file.getFileName().toString().replace(".md", "");
    }

    List<Block> blocks() {
        return FENCED.matcher(text)
                .results()
                .map(found -> new Block(found.group(1), found.group(2)))
                .toList();
    }

    List<String> blocksIn(String language) {
        return blocks().stream()
                .filter(block -> block.language().equals(language))
                .map(Block::text)
                .toList();
    }

    List<String> commands() {
        return blocks().stream()
                .filter(Block::isShell)
                .flatMap(block -> block.commands().stream())
                .toList();
    }

    List<String> links() {
        return LINK.matcher(prose().replaceAll("`[^`\n]*`", ""))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** As GitHub makes them of the headings. */
    List<String> anchors() {
        return HEADING.matcher(prose())
                .results()
                .map(found -> found.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private String prose() {
        return FENCED.matcher(text).replaceAll("");
    }

    @Override
    public String toString() {
        return name();
    }
}
