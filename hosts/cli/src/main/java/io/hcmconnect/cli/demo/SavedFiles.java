package io.hcmconnect.cli.demo;

import io.hcmconnect.engine.file.FileFailure;
import io.hcmconnect.spi.ConnectorException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Connection files that are of use only while their tenants run. They never replace a file, which may be a real one. */
final class SavedFiles implements AutoCloseable {
    private final List<Path> files = new ArrayList<>();

    void save(Path folder, String name, String text) {
        Path file = folder.resolve(name);
        try {
            Files.createDirectories(folder);
            files.add(Files.writeString(file, text, StandardOpenOption.CREATE_NEW));
        } catch (FileAlreadyExistsException e) {
            throw ConnectorException.invalid(e.getFile() + " exists. Remove it, or choose another folder.");
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        }
    }

    @Override
    public void close() {
        for (Path file : files) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                throw FileFailure.writing(file, e);
            }
        }
    }
}
