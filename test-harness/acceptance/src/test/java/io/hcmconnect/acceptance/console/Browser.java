package io.hcmconnect.acceptance.console;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/** Headless Chromium, worked as a person would: by the words on the page. Each step waits until it can be taken. */
final class Browser implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    /** An open dialog covers the page. */
    private static final String TOP = "(//dialog[@open] | /html[not(//dialog[@open])])";

    private static final int MOST_STOPS = 150;
    private static final String UNSEEN_FOCUS = """
            const at = document.activeElement;
            return at.tabIndex >= 0 && (getComputedStyle(at).outlineStyle === 'none' || !at.checkVisibility())""";

    private static final String NOTE_STOPS = """
            document.querySelectorAll('details').forEach(folded => folded.open = true);
            window.reached = new WeakSet();
            window.noteStop ??= ({target}) => getComputedStyle(target).outlineStyle !== 'none' && reached.add(target);
            addEventListener('keyup', noteStop);
            return true""";

    /** Tabs and radio buttons are one stop a group. A chart's bar needs no stop if another link leads to its run. */
    private static final String MISSED_STOPS = """
            const named = at => at.ariaLabel || at.labels?.length || at.textContent.trim();
            const repeats = at => at.tabIndex < 0 && [...document.links]
              .some(other => reached.has(other) && other.getAttribute('href') === at.getAttribute('href'));
            return [...document.querySelectorAll('a[href], button, input, select, textarea, summary')]
              .filter(at => at.checkVisibility() && !at.matches(':disabled, [aria-selected=false], [type=radio]:not(:checked)'))
              .filter(at => !(reached.has(at) || repeats(at)) || !named(at))
              .map(at => at.outerHTML).join('\\n')""";

    private final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--window-size=1280,1400",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if (File.separatorChar == '/' && new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    /** Loads the page anew, even if only the fragment differs. */
    Browser open(String url) {
        driver.get("about:blank");
        driver.get(url);
        return this;
    }

    /** A link, button or summary, by its text or its label. */
    Browser click(String name) {
        return use(
                "//*[self::a or self::button or self::summary][not(@disabled)]"
                        + "[text()[normalize-space()=\"%1$s\"] or b=\"%1$s\" or @aria-label=\"%1$s\"]".formatted(name),
                WebElement::click);
    }

    Browser tick(String name) {
        return use("//label[b=\"%1$s\" or span/text()=\"%1$s\"]/input".formatted(name), WebElement::click);
    }

    Browser type(String label, String text) {
        return use(control(label), box -> box.sendKeys(Keys.chord(Keys.CONTROL, "a"), text));
    }

    /** Through the real clipboard, to wherever the focus is. */
    Browser paste(String text) {
        driver.executeScript("""
                const [box, from] = [document.createElement('textarea'), document.activeElement];
                box.value = arguments[0];
                box.onkeyup = event => event.key === 'Control' && [box.remove(), from.focus()];
                document.body.append(box);
                box.focus();
                box.select()""", text);
        for (String key : List.of("c", "v")) {
            new Actions(driver)
                    .keyDown(Keys.CONTROL)
                    .sendKeys(key)
                    .keyUp(Keys.CONTROL)
                    .perform();
        }
        return this;
    }

    Browser choose(String label, String option) {
        return use(control(label), menu -> new Select(menu).selectByVisibleText(option));
    }

    /** Presses keys, wherever the focus is. */
    Browser press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        return this;
    }

    /** Presses Tab until a control with this text or label has the focus. Each stop on the way must show that it has it. */
    Browser tabTo(String name) {
        until("the focus on " + name, () -> {
            for (int stops = 0; stops < MOST_STOPS && !focused().equals(name); stops++) {
                press(Keys.TAB);
                if (script(UNSEEN_FOCUS).equals(true)) {
                    throw new AssertionError("The focus cannot be seen on " + focused());
                }
            }
            return focused().equals(name);
        });
        return this;
    }

    /** Unfolds the page and goes round it with Tab. Each control must have a name, get the focus and show it. */
    Browser tabsThroughEveryControl() {
        settles().script(NOTE_STOPS);
        new WebDriverWait(driver, PATIENCE, Duration.ZERO)
                .withMessage(() -> "a name and a visible focus for\n" + script(MISSED_STOPS))
                .until(ignored -> press(Keys.TAB.toString().repeat(20))
                        .script(MISSED_STOPS)
                        .equals(""));
        return this;
    }

    /** Reaches a link or button by keyboard, and presses Enter. */
    Browser enter(String name) {
        return tabTo(name).press(Keys.ENTER);
    }

    Browser hasFocusOn(String name) {
        until("the focus on " + name, () -> focused().equals(name));
        return this;
    }

    private String focused() {
        return script(
                        "const at = document.activeElement; return at.ariaLabel ?? at.labels?.[0]?.innerText.trim() ?? at.innerText.trim()")
                .toString()
                .replaceFirst("(?s)\\n.*", "");
    }

    Browser chooseFile(String label, Path file) {
        return use(control(label), chooser -> chooser.sendKeys(file.toString()));
    }

    void downloadTo(Path folder) {
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
    }

    Browser awaits(String what, BooleanSupplier condition) {
        until(what, condition::getAsBoolean);
        return this;
    }

    /** With {@code -Dhcm.screenshots=FOLDER}, saves the page as NAME-light.png and NAME-dark.png. */
    Browser screenshots(String name) throws IOException {
        String folder = System.getProperty("hcm.screenshots");
        for (String scheme : folder == null ? List.<String>of() : List.of("dark", "light")) {
            driver.executeCdpCommand(
                    "Emulation.setEmulatedMedia",
                    Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
            Files.write(Path.of(folder, name + "-" + scheme + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        }
        return this;
    }

    List<String> choices(String label) {
        return until(
                "a menu called " + label,
                () -> new Select(driver.findElement(By.xpath(TOP + control(label))))
                        .getOptions().stream().map(WebElement::getText).toList());
    }

    Browser sees(String... texts) {
        for (String wanted : texts) {
            until("the text " + wanted, () -> text().contains(wanted));
        }
        return this;
    }

    Browser noLongerSees(String text) {
        until("the end of " + text, () -> !text().contains(text));
        return this;
    }

    /** Waits until nothing is loading, and nothing has failed to. */
    Browser settles() {
        until("the end of loading", () -> count("[aria-busy], .skeleton, .state.bad") == 0);
        return this;
    }

    String text() {
        return script("return document.body?.innerText ?? ''").toString();
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    /** Runs the body of a function, and waits if it returns a promise. */
    Object script(String body) {
        return Objects.requireNonNull(driver.executeScript(body));
    }

    /** Uncaught exceptions and refusals under the content security policy, since the last call. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }

    void forgetCookies() {
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static String control(String label) {
        return "//*[self::input or self::select or self::textarea]"
                + "[@aria-label=\"%1$s\" or @id=//label[.=\"%1$s\"]/@for or ../span=\"%1$s\"]".formatted(label);
    }

    private Browser use(String xpath, Consumer<WebElement> action) {
        until(xpath, () -> {
            action.accept(driver.findElement(By.xpath(TOP + xpath + "[not(ancestor::*[@aria-busy])]")));
            return true;
        });
        return this;
    }

    private <T> T until(String awaited, Supplier<T> attempt) {
        return new WebDriverWait(driver, PATIENCE, Duration.ofMillis(50))
                .ignoring(StaleElementReferenceException.class, ElementNotInteractableException.class)
                .withMessage(() -> awaited + ", on a page that says:\n" + text())
                .until(ignored -> attempt.get());
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("Install " + program + ", and put it on the PATH."))
                .toFile();
    }
}
