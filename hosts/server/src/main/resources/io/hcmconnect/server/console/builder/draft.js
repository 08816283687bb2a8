// The flow that is being built. Forms change single keys of the file's own document, so whatever they do not show is
// kept. The server says what is wrong with it.
import {Failure, get, path, post, send} from '../lib/api.js';
import {copy, merge} from './merge.js';

const PAUSE = 400;
const ORDER = ['name', 'renamedFrom', 'description', 'timeZone', 'schedule', 'on', 'params', 'source', 'once', 'skipUnchanged', 'onError',
  'doneWhen', 'waitUntil', 'rows', 'withoutRows', 'filter', 'map', 'target', 'targetKey', 'onDelete', 'onAnnouncement', 'orphans', 'brake', 'webhook'];

/** Fires 'change' on each edit, and 'checked' when the server has looked at the latest. */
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
  /** The document as it was opened. */
  #base;
  /** A save to which no reply came. */
  #unconfirmed;

  constructor(definition) {
    super();
    const {id, version, text, document} = definition ?? {document: new Map()};
    Object.assign(this, {id, version, document: document ?? new Map()});
    this.#base = copy(this.document);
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
    this.#edited();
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

  async ask(question, answers) {
    return post(`drafts/${question}`, {flow: this.id, ...await this.#content(), ...answers});
  }

  /** Fails with the draft's mistakes, if it has any. */
  async requireRight() {
    this.recheck();
    const {mistakes} = await this.check();
    if (mistakes.length) {
      throw new Failure(400, {mistakes});
    }
  }

  /** answers are the user's to a review: renamedFrom and newBaseline. */
  async save(answers) {
    const {text} = await this.ask('check', {renamedFrom: answers.renamedFrom});
    const body = {...await this.#content(), version: this.version, ...answers};
    const attempt = {id: this.id ?? this.get('name'), text, edit: this.#edits};
    try {
      this.#saved(await send('PUT', path`flows/${attempt.id}/definition`, body), attempt);
    } catch (error) {
      // Without an answer from the server itself, only the file can tell.
      this.#unconfirmed = [0, 502, 504].includes(error.status) ? attempt : undefined;
      if (!await this.confirmSave().catch(() => false)) {
        throw error;
      }
    }
  }

  /** Whether it is not known what became of the last save. */
  get inDoubt() {
    return this.#unconfirmed !== undefined;
  }

  /** Looks whether a save without a reply has been written after all. */
  async confirmSave() {
    const attempt = this.#unconfirmed;
    const file = attempt && await definitionOf(attempt.id);
    this.#unconfirmed = undefined;
    const written = Boolean(file) && file.text === attempt.text;
    if (written) {
      this.#saved(file, attempt);
    }
    return written;
  }

  /** Nothing, unless the file is no longer as it was opened. Then {file, clashes}, without a file if it was removed. */
  async conflict() {
    const file = this.id && await definitionOf(this.id);
    if (this.id && file?.version !== this.version) {
      return {file, clashes: file?.document ? merge(this.#base, this.document, file.document).clashes : []};
    }
  }

  /** Makes the draft an edit of the file as it is now, or a new flow if there is none. */
  rebase(file, keepTheirs) {
    if (keepTheirs) {
      this.document = merge(this.#base, this.document, file.document).value;
      this.#typedLast = false;
    } else {
      this.#typed ??= this.checked.text;
    }
    [this.id, this.version, this.#base] = [file?.id, file?.version, copy(file?.document ?? new Map())];
    this.#changed();
  }

  #saved({id, version, document}, {edit}) {
    [this.id, this.version, this.#base] = [id, version, document];
    this.unsaved = edit !== this.#edits;
  }

  async #content() {
    await Promise.all([...this.#pending.values()].map(settle => settle()));
    return {text: this.#typed, document: this.#typedLast ? undefined : this.document, params: this.params};
  }

  #edited() {
    this.#typedLast = false;
    this.#changed();
  }

  #changed() {
    this.unsaved = true;
    this.recheck();
    this.dispatchEvent(new Event('change'));
  }
}

function definitionOf(id) {
  return get(path`flows/${id}/definition`).catch(error => error.status === 404 ? undefined : Promise.reject(error));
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
