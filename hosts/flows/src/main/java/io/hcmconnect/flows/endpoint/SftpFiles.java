package io.hcmconnect.flows.endpoint;

import io.hcmconnect.engine.settings.SecretRedactor;
import io.hcmconnect.engine.settings.Settings;
import io.hcmconnect.spi.ConnectionContext;
import io.hcmconnect.spi.ConnectorException;
import io.hcmconnect.spi.ConnectorException.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.common.SftpConstants;
import org.apache.sshd.sftp.common.SftpException;
import org.jspecify.annotations.Nullable;

/** The files of an SFTP server. It signs in on first use. For one thread. */
final class SftpFiles implements FileStore {
    private static final System.Logger LOG = System.getLogger(SftpFiles.class.getName());

    private final Settings settings;
    private final AbandonedUploads leftovers = new AbandonedUploads();
    private @Nullable SftpLogin login;
    private @Nullable SftpClient client;

    SftpFiles(ConnectionContext context) {
        settings = SftpLogin.settings(context);
    }

    @Override
    public void check(String path) {
        boolean climbs = path.matches("(?s)(.*[/\\\\])?\\.\\.([/\\\\].*)?");
        if (climbs || (settings.has(SftpLogin.FOLDER) && path.startsWith("/"))) {
            throw ConnectorException.invalid(
                    "a path must stay below the account's folder, or the 'folder' that the server's file sets.");
        } else if (path.chars().anyMatch(character -> character == '\\' || Character.isISOControl(character))) {
            throw ConnectorException.invalid("on an SFTP server, folders are parted by /, and not by a backslash.");
        }
    }

    @Override
    public Optional<String> whyNotWritable(String path) {
        String folder = path.substring(0, Math.max(0, path.lastIndexOf('/')));
        return folder.isEmpty() || exists(folder)
                ? Optional.empty()
                : Optional.of("the server has no folder " + folder);
    }

    private String located(String path) {
        check(path);
        return settings.optional(SftpLogin.FOLDER, Settings::text)
                .map(folder -> folder.replaceFirst("/*$", "/") + path)
                .orElse(path);
    }

    @Override
    public void get(String name, OutputStream out) {
        String path = located(name);
        try {
            SftpClient.Attributes before = sftp().stat(path);
            try (InputStream in = sftp().read(path)) {
                long size = in.transferTo(out);
                SftpClient.Attributes after = sftp().stat(path);
                if (size != before.getSize()
                        || size != after.getSize()
                        || !Objects.equals(before.getModifyTime(), after.getModifyTime())) {
                    throw FileStore.stillBeingWritten(where(path));
                }
            }
        } catch (IOException e) {
            throw failure("read", path, e);
        }
    }

    @Override
    public boolean has(String draftPath) {
        try {
            return SftpUpload.attributes(sftp(), draftPath).isPresent();
        } catch (IOException e) {
            throw failure("look for", draftPath, e);
        }
    }

    @Override
    public Draft put(String name, boolean overwrite, Content content) {
        String path = located(name);
        try {
            refuseExisting(path, overwrite);
        } catch (IOException e) {
            throw failure("write", path, e);
        }
        Upload upload = new Upload(SftpUpload.of(path), overwrite);
        boolean written = false;
        try {
            try (OutputStream out = sftp().write(upload.draft.part())) {
                content.writeTo(out);
            }
            leftovers.clearBeside(sftp(), upload.draft);
            written = true;
            return upload;
        } catch (IOException | RuntimeException e) {
            throw e instanceof ConnectorException known && !(e.getCause() instanceof IOException)
                    ? known
                    : failure("write", path, e);
        } finally {
            if (!written) {
                upload.close();
            }
        }
    }

    @Override
    public List<Listed> list(String folder) {
        String path = located(folder).isEmpty() ? "." : located(folder);
        try {
            List<Listed> files = new ArrayList<>();
            for (SftpClient.DirEntry entry : sftp().readEntries(path)) {
                SftpClient.Attributes file = entry.getAttributes();
                if (!file.isDirectory() && !entry.getFilename().contains("/")) {
                    files.add(new Listed(
                            entry.getFilename(),
                            file.getSize(),
                            file.getModifyTime() == null
                                    ? Instant.EPOCH
                                    : file.getModifyTime().toInstant()));
                }
            }
            return files;
        } catch (IOException e) {
            throw failure("list", path, e);
        }
    }

    @Override
    public boolean exists(String name) {
        try {
            return SftpUpload.attributes(sftp(), located(name)).isPresent();
        } catch (IOException e) {
            throw failure("look for", name, e);
        }
    }

    @Override
    public void move(String from, String to) {
        String target = located(to);
        try {
            for (int slash = target.indexOf('/', 1); slash > 0; slash = target.indexOf('/', slash + 1)) {
                if (SftpUpload.attributes(sftp(), target.substring(0, slash)).isEmpty()) {
                    sftp().mkdir(target.substring(0, slash));
                }
            }
            if (exists(to)) {
                throw new SftpException(SftpConstants.SSH_FX_FILE_ALREADY_EXISTS, "it exists");
            }
            sftp().rename(located(from), target);
        } catch (IOException e) {
            throw failure("move " + located(from) + " to", target, e);
        }
    }

    private final class Upload implements Draft {
        private final SftpUpload draft;
        private final boolean overwrite;
        private boolean committed;

        Upload(SftpUpload draft, boolean overwrite) {
            this.draft = draft;
            this.overwrite = overwrite;
        }

        @Override
        public Optional<String> temporaryPath() {
            return Optional.of(draft.part());
        }

        @Override
        public Optional<String> path() {
            return Optional.of(draft.path());
        }

        @Override
        public void commit() {
            try {
                SftpClient sftp = sftp();
                if (refuseExisting(draft.path(), overwrite)) {
                    draft.replace(sftp);
                } else {
                    sftp.rename(draft.part(), draft.path());
                }
                committed = true;
                leftovers.supersede(sftp, draft);
            } catch (IOException e) {
                throw failure("write", draft.path(), e);
            }
        }

        @Override
        public void close() {
            if (!committed) {
                discard(draft);
            }
        }
    }

    @Override
    public void close() {
        if (login != null) {
            login.close();
        }
        login = null;
        client = null;
    }

    /** Returns whether there is a file to replace. */
    private boolean refuseExisting(String path, boolean overwrite) throws IOException {
        boolean exists = SftpUpload.attributes(sftp(), path).isPresent();
        if (exists && !overwrite) {
            throw FileStore.taken(where(path));
        }
        return exists;
    }

    /** In a new session, since the old one may be what failed. */
    private void discard(SftpUpload draft) {
        close();
        try {
            draft.undo(sftp());
        } catch (IOException | ConnectorException e) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "Cannot remove the unfinished file " + where(draft.part())
                            + ". A later upload to its folder will.");
        }
    }

    private SftpClient sftp() throws IOException {
        if (client == null || !client.isOpen()) {
            close();
            login = new SftpLogin(settings);
            client = login.open();
        }
        return client;
    }

    static boolean isMissing(SftpException refusal) {
        return refusal.getStatus() == SftpConstants.SSH_FX_NO_SUCH_FILE
                || refusal.getStatus() == SftpConstants.SSH_FX_NO_SUCH_PATH;
    }

    private String where(String path) {
        return path + " on " + settings.text(SftpLogin.HOST);
    }

    private ConnectorException failure(String verb, String path, Exception cause) {
        String reason = cause instanceof SftpException refusal && isMissing(refusal)
                ? "there is no such file or folder"
                : Objects.requireNonNullElse(cause.getMessage(), "the connection broke");
        // The server words the reason, so the cause is left out too.
        return new ConnectorException(
                cause instanceof SftpException ? Kind.STORAGE : Kind.NETWORK,
                "Cannot %s %s: %s.".formatted(verb, where(path), SecretRedactor.masked(reason, settings.secrets())));
    }
}
