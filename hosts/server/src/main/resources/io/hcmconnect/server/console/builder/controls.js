// Form controls that each edit one key of the draft.
import {h} from '../lib/dom.js';
import {words} from '../lib/format.js';
import {check, field, input, select} from '../ui/form.js';
import {iconButton} from '../ui/icon.js';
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
  return field(label, textBox(value, changed, {'data-key': key, ...attributes}), hint);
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

/** A list, with a box to tick for each [value, label] and for any other value that the file has. */
export function checksField(draft, key, label, choices, hint) {
  const others = draft.list(key).filter(value => !choices.some(([known]) => known === value));
  const box = ([value, text]) => check(text, undefined, {
    checked: draft.list(key).includes(value),
    onchange: ({target}) => draft.set(key, [...draft.list(key).filter(other => other !== value), ...target.checked ? [value] : []]),
  });
  return h('fieldset.checks', h('legend', label), h('div.row', [...choices, ...others.map(value => [value, value])].map(box)), h('small', hint));
}

export function keysField(draft, key, label, {keys}, hint) {
  return checksField(draft, key, label, keys.map(name => [name, name]), keys.length ? hint : 'Your administrator has not put any key in keys/ yet.');
}

export const hasAny = (draft, key, names) => names.some(name => draft.get(`${key}.${name}`) !== undefined);

/** For a row of a list. apply(reorder) stores reorder(list), and draws the rows anew. The keyboard's focus follows the row. */
export function moveButtons(name, index, length, apply) {
  return [['up', index - 1], ['down', index + 1]].map(([direction, to]) => {
    const button = iconButton(direction, `Move ${name} ${direction}`, () => {
      const rows = button.closest('.line').parentElement;
      apply(list => list.with(index, list[to]).with(to, list[index]));
      const moved = rows.querySelectorAll(':scope > .line')[to];
      (moved.querySelector(`.${direction}:enabled`) ?? moved.querySelector('.up:enabled, .down:enabled')).focus();
    }, to < 0 || to === length);
    button.classList.add(direction);
    return button;
  });
}

/** One option that a connector declares, under a key that holds them. 'lookAheadDays' is labelled 'Look ahead days'. */
export function optionField(draft, key, {name, type, description, required, default: usual, choices}) {
  const given = () => draft.get(key) instanceof Map ? draft.get(key) : new Map();
  const changed = text => draft.set(key, new Map([...given().set(name, text.trim())].filter(([, value]) => value)));
  const allowed = type === 'boolean' ? [['true', 'Yes'], ['false', 'No']] : choices.map(choice => [choice, choice]);
  const fallback = allowed.find(([value]) => value === usual)?.[1];
  const current = given().get(name) ?? '';
  return field(optionLabel(name) + (required ? ' (required)' : ''), allowed.length
    ? select([['', fallback ? `Default: ${fallback}` : 'Default'], ...allowed], current, changed)
    : input(current, changed, {placeholder: usual}), description);
}

function optionLabel(name) {
  return words(name.replace(/(?<=[a-z])[A-Z]/g, letter => ` ${letter.toLowerCase()}`).replaceAll('_', ' '));
}

/** The options that an object declares, and any others that the file has and no other form shows. */
export function optionFields(draft, key, declared, elsewhere = []) {
  const given = draft.get(key) instanceof Map ? [...draft.get(key).keys()] : [];
  const undeclared = given.filter(name => ![...declared, ...elsewhere].some(option => option.name === name));
  const options = [...declared, ...undeclared.map(name => ({name, choices: []}))];
  const isSet = option => option.required || given.includes(option.name);
  const shown = options.filter(option => options.length <= FEW_OPTIONS || isSet(option));
  const others = options.filter(option => !shown.includes(option));
  const fields = h('div.columns', shown.map(option => optionField(draft, key, option)));
  const menu = select(others.map(({name}) => [name, optionLabel(name)]), '', () => {});
  const add = () => {
    if (menu.value) {
      fields.append(optionField(draft, key, others.find(option => option.name === menu.value)));
      menu.selectedOptions[0].remove();
      fields.lastChild.querySelector('input, select').focus();
    }
  };
  return options.length > 0 && more('Options', options.some(isSet), fields,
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
