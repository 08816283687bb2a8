// Form controls that each edit one key of the draft.
import {h} from '../lib/dom.js';
import {check, field, input, select} from '../ui/form.js';
import {empty} from '../ui/states.js';

// Workday's Get_Workers has dozens.
const FEW_OPTIONS = 9;

export function section(title, text) {
  return h('div', h('h2', title), text && h('p.muted', text));
}

export function more(title, open, ...content) {
  return h('details', {open: Boolean(open)}, h('summary', title), h('div.stack', content));
}

export function textField(draft, key, label, hint, attributes) {
  const value = draft.get(key) ?? '';
  const changed = text => draft.set(key, text.trim());
  return field(label, textBox(value, changed, attributes), hint);
}

/** An input would drop the line breaks of a value that has some. */
export function textBox(value, changed, attributes) {
  return String(value).includes('\n')
    ? h('textarea', {value, rows: 3, spellcheck: 'false', oninput: event => changed(event.target.value), ...attributes})
    : input(value, changed, attributes);
}

export function codeField(draft, key, label, hint, placeholder) {
  return textField(draft, key, label, hint, {class: 'code', placeholder});
}

export function listField(draft, key, label, hint) {
  const changed = text => draft.set(key, text.split(',').map(member => member.trim()).filter(Boolean));
  return field(label, input(draft.list(key).join(', '), changed), hint);
}

/** The choice '' removes the key. */
export function choiceField(draft, key, label, choices, hint, changed = () => {}) {
  return field(label, select(choices, draft.get(key) ?? '', value => {
    draft.set(key, value);
    changed();
  }), hint);
}

export function flagField(draft, key, label, hint) {
  return check(label, hint, {checked: draft.flag(key), onchange: event => draft.set(key, event.target.checked ? 'true' : '')});
}

/** The options that an object declares, and any others that the file has. */
export function optionFields(draft, key, declared) {
  const given = draft.get(key) instanceof Map ? draft.get(key) : new Map();
  const undeclared = [...given.keys()].filter(name => !declared.some(option => option.name === name));
  const options = [...declared, ...undeclared.map(name => ({name, choices: []}))];
  const shown = options.filter(option => options.length <= FEW_OPTIONS || option.required || given.has(option.name));
  const others = options.filter(option => !shown.includes(option));

  function optionField({name, type, description, required, default: usual, choices}) {
    const changed = value => {
      if (value) {
        given.set(name, value);
      } else {
        given.delete(name);
      }
      draft.set(key, given);
    };
    const allowed = type === 'boolean' ? ['true', 'false'] : choices;
    return field(required ? `${name} (required)` : name, allowed.length
      ? select([['', usual ? `Default: ${usual}` : 'Default'], ...allowed], given.get(name) ?? '', changed)
      : input(given.get(name) ?? '', changed, {placeholder: usual}), description);
  }

  const fields = h('div.columns', shown.map(optionField));
  const menu = select(others.map(option => option.name), '', () => {});
  const add = () => {
    if (menu.value) {
      fields.append(optionField(others.find(option => option.name === menu.value)));
      menu.selectedOptions[0].remove();
    }
  };
  return options.length > 0 && more('Options', given.size || options.some(option => option.required), fields,
    others.length > 0 && h('div.row.lookup', field('Another option', menu), h('button', {onclick: add}, 'Add')));
}

/** The connection and object under 'source' or 'target', as the API's queries take them. */
export function objectOf(draft, key) {
  const [connection, object] = [draft.get(`${key}.connection`), draft.get(`${key}.object`) ?? draft.get(`${key}.operation`)];
  return connection && object ? {connection, object} : undefined;
}

export const readsFile = draft => draft.get('source.file') !== undefined || draft.get('source.sftp') !== undefined;

export function needsSource(go) {
  return empty('table', 'Choose a source first', 'Its fields then appear here.', h('button', {onclick: () => go('Source')}, 'Choose a source'));
}
