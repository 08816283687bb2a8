// The flow that is being built. Forms change single keys of the file's own document, so whatever they do not show is
// kept. The server says what is wrong with it.
import {Failure, path, post, send} from '../lib/api.js';

const PAUSE = 400;
const ORDER = ['name', 'renamedFrom', 'description', 'timeZone', 'schedule', 'on', 'params', 'source', 'once', 'skipUnchanged', 'onError',
  'doneWhen', 'waitUntil', 'rows', 'withoutRows', 'filter', 'map', 'target', 'targetKey', 'onDelete', 'onAnnouncement', 'brake', 'webhook'];

/** Fires 'change' on each edit, with any key that was set as its detail, and 'checked' when the server has looked at the latest. */
export class Draft extends EventTarget {
  /** Values for parameters while checking and previewing. They are not saved. */
  params = new Map();
  checked = {mistakes: [], nextRuns: []};
  unsaved = false;
  /** Whether the latest edit was to the file's text, and could not be read as a document. */
  unreadable = false;

  #typed;
  #typedLast = false;
  #pending = new Map();
  #checking;
  #edits = 0;
  #timer;

  constructor(definition) {
    super();
    const {id, version, text, document} = definition ?? {document: new Map()};
    Object.assign(this, {id, version, document: document ?? new Map()});
    if (!document) {
      [this.#typed, this.#typedLast, this.unreadable] = [text, true, true];
    }
  }

  /** key is such as 'source.where'. */
  get(key) {
    return key.split('.').reduce((node, name) => node instanceof Map ? node.get(name) : undefined, this.document);
  }

  /** A key that takes one value or a list. */
  list(key) {
    return [this.get(key) ?? []].flat();
  }

  flag(key) {
    const value = this.get(key);
    return value instanceof Map || /^(true|yes|y|1)$/i.test(value);
  }

  /** An empty value removes the key, and any mapping that this leaves empty. */
  set(key, value) {
    put(this.document, key.split('.'), value);
    [...this.#pending.keys()].filter(other => `${other}.`.startsWith(`${key}.`)).forEach(other => this.#pending.delete(other));
    this.#edited(key);
  }

  /**
   * Sets a key to what make() promises, such as what the server makes of an edit. Until it has, or if it cannot, the flow
   * is not saved. After a failure, make is called again whenever the draft is next needed.
   */
  setLater(key, make) {
    let attempt;
    const settle = () => attempt ??= make().then(value => {
      if (this.#pending.get(key) === settle) {
        this.set(key, value);
      }
    }, error => {
      attempt = undefined;
      throw new Failure(400, {error: error.message, mistakes: [{key, problem: error.message}]});
    });
    this.#pending.set(key, settle);
    this.#edited();
    return settle();
  }

  isPending(key) {
    return this.#pending.has(key);
  }

  type(text) {
    this.#typed = text;
    this.#typedLast = true;
    this.#pending.clear();
    this.#changed();
  }

  recheck() {
    this.#edits++;
    this.#checking = undefined;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), PAUSE);
  }

  /** Promises the server's verdict on the latest edit. It never fails: a failure counts as a mistake. */
  check() {
    const edit = this.#edits;
    return this.#checking ??= this.ask('check')
      .catch(error => {
        this.#checking = undefined;
        return {nextRuns: [], mistakes: error.mistakes?.length ? error.mistakes : [{problem: error.message}]};
      })
      .then(checked => {
        if (edit !== this.#edits) {
          return this.check();
        }
        this.checked = checked;
        this.unreadable = this.#typedLast && !checked.document;
        if (this.#typedLast && checked.document) {
          this.document = checked.document;
        }
        this.dispatchEvent(new Event('checked'));
        return checked;
      });
  }

  /** Waits until the document shows what was typed as text. */
  async readable() {
    if (this.#typedLast) {
      await this.check();
    }
    return !(this.#typedLast && this.unreadable);
  }

  async text() {
    return this.#typedLast ? this.#typed : (await this.check()).text;
  }

  async ask(question) {
    return post(`drafts/${question}`, {flow: this.id, ...await this.#content()});
  }

  async save() {
    this.recheck();
    const {mistakes} = await this.check();
    if (mistakes.length) {
      throw new Failure(400, {mistakes});
    }
    const body = {...await this.#content(), version: this.version};
    const edit = this.#edits;
    const saved = await send('PUT', path`flows/${this.id ?? this.get('name')}/definition`, body);
    [this.id, this.version] = [saved.id, saved.version];
    this.unsaved = edit !== this.#edits;
  }

  async #content() {
    await Promise.all([...this.#pending.values()].map(settle => settle()));
    return {text: this.#typed, document: this.#typedLast ? undefined : this.document, params: this.params};
  }

  #edited(key) {
    this.#typedLast = false;
    this.#changed(key);
  }

  #changed(key) {
    this.unsaved = true;
    this.recheck();
    this.dispatchEvent(new CustomEvent('change', {detail: key}));
  }
}

function put(mapping, [name, ...below], value, order = ORDER) {
  if (below.length) {
    const inner = mapping.get(name) instanceof Map ? mapping.get(name) : new Map();
    put(inner, below, value, []);
    value = inner;
  }
  if (value == null || value.length === 0 || value.size === 0) {
    mapping.delete(name);
    return;
  }
  // A new key takes its usual place in the file.
  const entries = [...mapping];
  const later = mapping.has(name) ? -1 : entries.findIndex(([key]) => order.indexOf(key) > order.indexOf(name));
  mapping.set(name, value);
  for (const [key, member] of later < 0 ? [] : entries.slice(later)) {
    mapping.delete(key);
    mapping.set(key, member);
  }
}
