package io.hcmconnect.cli.changes;

import io.hcmconnect.cli.command.Terminal;
import io.hcmconnect.cli.output.ProgressLine;
import io.hcmconnect.spi.result.Notice;
import io.hcmconnect.spi.result.Rejected;
import io.hcmconnect.sync.RunListener;
import io.hcmconnect.sync.state.Receipt;
import java.util.OptionalLong;

/** Shows a run on standard error: its progress, each warning and parked record, and its receipt. */
public final class RunReporter implements RunListener, AutoCloseable {
    private final Terminal terminal;
    private final ProgressLine progress;

    public RunReporter(Terminal terminal, boolean showsProgress) {
        this.terminal = terminal;
        this.progress = new ProgressLine(terminal, showsProgress && terminal.errIsScreen());
    }

    @Override
    public void notice(Notice notice) {
        terminal.tell("Warning: " + notice);
    }

    @Override
    public void remark(String line) {
        terminal.tell(line);
    }

    @Override
    public void parked(Rejected record) {
        terminal.tell("Parked: " + record);
    }

    @Override
    public void progress(long read, OptionalLong expected) {
        progress.update(read, expected);
    }

    @Override
    public void ended(Receipt receipt) {
        close();
        if (receipt.status() != Receipt.Status.FAILED) {
            terminal.tell(receipt.summary() + (receipt.run() == 0 ? " Nothing was stored." : ""));
        } else if (receipt.counts().delivered() > 0) {
            terminal.tell("Before the failure: " + receipt.counts() + ".");
        }
    }

    /** Ends the status line. Closing twice is harmless. */
    @Override
    public void close() {
        progress.close();
    }
}
