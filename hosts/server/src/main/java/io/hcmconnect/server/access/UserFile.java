package io.hcmconnect.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.formats.input.TextFile;
import io.hcmconnect.formats.output.OutputFile;
import io.hcmconnect.formats.yaml.YamlParser;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lines of {@code name:role:hash}, private to their owner. Each call reads them, so a change applies at once. */
public record UserFile(Path path) {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_.@-]{0,99}");

    /** The users of a flows folder. */
    public static UserFile of(Path folder) {
        return new UserFile(folder.resolve(".hcm").resolve("users"));
    }

    /** @throws ConnectorException of kind {@code INVALID} if a line is damaged */
    public List<User> users() {
        List<String> lines = Files.exists(path) ? TextFile.read(path, 1).lines().toList() : List.of();
        return IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).isBlank())
                .mapToObj(
                        i -> parse(lines.get(i).strip())
                                .orElseThrow(
                                        () -> ConnectorException.invalid(
                                                YamlParser.error(
                                                        path.toString(),
                                                        i + 1,
                                                        "this is not name:role:hash. Remove the line, and add the user again with hcm user add."))))
                .toList();
    }

    /** Letter case makes no difference. */
    public Optional<User> find(String name) {
        return users().stream()
                .filter(user -> user.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Adds a user, or replaces the one of that name. */
    public void put(User user) {
        if (!NAME.matcher(user.name()).matches()) {
            throw ConnectorException.invalid("A user's name has up to 100 letters, digits and the signs _ . @ -");
        }
        write(Stream.concat(others(user.name()), Stream.of(user)));
    }

    public void remove(String name) {
        write(others(name));
    }

    private Stream<User> others(String name) {
        return users().stream().filter(user -> !user.name().equalsIgnoreCase(name));
    }

    private void write(Stream<User> users) {
        String text = users.map(user -> user.name() + ":" + user.role().label() + ":"
                        + user.hash().text() + "\n")
                .collect(Collectors.joining());
        try {
            Files.createDirectories(Objects.requireNonNull(path.getParent()));
            try (OutputFile file = OutputFile.create(path)) {
                file.stream().write(text.getBytes(UTF_8));
                file.commit();
            }
        } catch (IOException e) {
            throw FileFailure.writing(path, e);
        }
    }

    private static Optional<User> parse(String line) {
        String[] parts = line.split(":", -1);
        return Stream.of(Role.values())
                .filter(role -> parts.length == 3 && role.label().equals(parts[1]))
                .findFirst()
                .flatMap(role -> PasswordHash.parse(parts[2]).map(hash -> new User(parts[0], role, hash)));
    }
}
